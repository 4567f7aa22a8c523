package dev.cordon.system.harness;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves one repository on loopback with native git, and can keep its clients waiting. */
public final class GitServer implements AutoCloseable {
  private final Repo repo;
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile CountDownLatch gate = new CountDownLatch(0);

  public GitServer(Repo repo) throws IOException {
    this.repo = repo;
    repo.git("config", "http.receivepack", "true");
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    http.createContext("/", this::serve);
    http.setExecutor(threads);
    http.start();
  }

  public String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort() + "/.git";
  }

  /** Answers no request until {@link #release}. */
  public void hold() {
    gate = new CountDownLatch(1);
  }

  public void awaitHeldRequest() {
    Wait.until("a request is held", () -> waiting.get() > 0);
  }

  public void release() {
    gate.countDown();
  }

  @Override
  public void close() {
    release();
    http.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      waiting.incrementAndGet();
      gate.await();
      waiting.decrementAndGet();
      backEnd(repo.folder(), exchange);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Answers a request for any repository under {@code root}. */
  public static void backEnd(Path root, HttpExchange exchange) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("git", "http-backend");
    Map<String, String> cgi = builder.environment();
    cgi.put("GIT_PROJECT_ROOT", root.toString());
    cgi.put("GIT_HTTP_EXPORT_ALL", "1");
    cgi.put("REQUEST_METHOD", exchange.getRequestMethod());
    cgi.put("PATH_INFO", exchange.getRequestURI().getPath());
    cgi.put("QUERY_STRING", Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
    cgi.put("CONTENT_TYPE", header(exchange, "Content-Type"));
    cgi.put("HTTP_CONTENT_ENCODING", header(exchange, "Content-Encoding"));
    Process git = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try (OutputStream input = git.getOutputStream()) {
      exchange.getRequestBody().transferTo(input);
    }
    answer(exchange, git.getInputStream().readAllBytes());
  }

  private static void answer(HttpExchange exchange, byte[] output) throws IOException {
    String text = new String(output, StandardCharsets.ISO_8859_1);
    int body = text.indexOf("\r\n\r\n") + 4;
    for (String line : text.substring(0, body).strip().lines().toList()) {
      String[] header = line.split(": ", 2);
      exchange.getResponseHeaders().add(header[0], header[1]);
    }
    String status = Objects.toString(exchange.getResponseHeaders().getFirst("Status"), "200");
    exchange.sendResponseHeaders(Integer.parseInt(status.substring(0, 3)), 0);
    exchange.getResponseBody().write(output, body, output.length - body);
  }

  private static String header(HttpExchange exchange, String name) {
    return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
  }
}
