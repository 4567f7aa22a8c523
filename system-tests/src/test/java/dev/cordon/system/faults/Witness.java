package dev.cordon.system.faults;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server that each command calls, so that what ran is known without asking Cordon. */
final class Witness implements AutoCloseable {
  static final String HOST = "witness.test";

  /**
   * @param granted whether a reviewer had by then sent an approval of the run's asking command
   */
  record Call(String run, String command, boolean granted) {}

  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final Ledger ledger;
  private final HttpServer server;

  Witness(Ledger ledger) throws IOException {
    this.ledger = ledger;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::note);
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void note(HttpExchange exchange) throws IOException {
    try (exchange) {
      String[] path = exchange.getRequestURI().getPath().split("/", -1);
      calls.add(new Call(path[1], path[2], ledger.granted.contains(path[1])));
      exchange.sendResponseHeaders(204, -1);
    }
  }
}
