package dev.cordon.executor.egress;

import dev.cordon.executor.proxy.Destination;
import dev.cordon.executor.proxy.Dialer;
import dev.cordon.executor.proxy.FixedRoute;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.secrets.Broker;
import dev.cordon.platform.secret.Masker;
import java.io.Closeable;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The way from an agent's program to one server: its model, or an MCP server. The secret that logs
 * in is put in on the node.
 *
 * @param rule what the records give for its connections
 * @param login the secret's value by its name; empty if the server needs none
 */
public record DirectRoute(
    Destination to,
    String rule,
    String purpose,
    Map<String, String> login,
    Supplier<Dialer> dialers,
    InstantSource clock) {

  /** A port that leads to the server, and what stands for the secret there. */
  public record Open(String placeholder, Closeable port, Dialer dialer) implements Closeable {
    @Override
    public void close() throws IOException {
      try (dialer) {
        port.close();
      }
    }
  }

  /** Listens in the sandbox. Each request goes through the gate made for the placeholder. */
  public Open open(Sandbox sandbox, int port, Egress egress, Function<String, Stage> gate)
      throws IOException {
    // Other secrets stay as they are in an answer, which a model may have signed.
    Masker masker =
        Masker.of(
            login.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey)));
    Broker broker = new Broker(login, masker, egress.traffic()::add);
    String placeholder =
        login.keySet().stream()
            .findAny()
            .flatMap(name -> broker.issue(name, List.of(to.target().host())))
            .orElse("");
    Dialer dialer = dialers.get();
    FixedRoute route =
        new FixedRoute(
            to,
            rule,
            purpose,
            dialer,
            List.of(gate.apply(placeholder), broker),
            egress.masker(),
            egress,
            clock);
    return new Open(
        placeholder,
        sandbox.listen(port, connection -> egress.serve(connection, route::serve)),
        dialer);
  }

  /** Leaves out the secret. */
  @Override
  public String toString() {
    return rule;
  }
}
