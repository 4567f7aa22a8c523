package dev.cordon.system.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Serves the repositories in a folder on loopback, through native git's own HTTP back end. */
final class Forge implements AutoCloseable {
  static final String READ_TOKEN = "read-4f9a1c";
  static final String WRITE_TOKEN = "write-77b2e0";

  /** Each request, as its path and the token that came with it. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  /** While it holds no permit, requests get no answer. */
  final Semaphore answering = new Semaphore(1);

  private final Path root;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ForgeLfs lfs;

  private Forge(Path root, HttpServer server) {
    this.root = root;
    this.server = server;
    this.lfs = new ForgeLfs(root, url(""));
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  /** Plain HTTP, for anyone. */
  static Forge open(Path root) throws IOException {
    return new Forge(root, HttpServer.create(loopback(), 0));
  }

  /** HTTPS with the certificate in {@code ca.pem}, for those who have a token. */
  static Forge guarded(Path root) throws IOException, GeneralSecurityException {
    Shell.sh(
        root,
        """
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout tls.key -out ca.pem \\
          -subj /CN=forge -addext subjectAltName=IP:127.0.0.1
        openssl pkcs12 -export -in ca.pem -inkey tls.key -out tls.p12 -passout pass:test
        """);
    char[] password = "test".toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(root.resolve("tls.p12").toFile(), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create(loopback(), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return new Forge(root, server);
  }

  String url(String repository) {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://127.0.0.1:" + server.getAddress().getPort() + "/" + repository;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String target = exchange.getRequestURI().toString();
      String token = tokenOf(exchange);
      requests.add(target + " " + token);
      answering.acquire();
      answering.release();
      byte[] body = exchange.getRequestBody().readAllBytes();
      boolean writes =
          target.contains("receive-pack")
              || (target.endsWith("/batch") && new String(body, UTF_8).contains("upload"));
      if (target.startsWith("/moved/")) {
        exchange.getResponseHeaders().set("Location", target.substring("/moved".length()));
        reply(exchange, 302, new byte[0]);
      } else if (target.startsWith("/storage/")) {
        lfs.transfer(exchange, body);
      } else if (server instanceof HttpsServer
          && !token.equals(WRITE_TOKEN)
          && (writes || !token.equals(READ_TOKEN))) {
        exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"forge\"");
        reply(exchange, token.equals(READ_TOKEN) ? 403 : 401, new byte[0]);
      } else if (target.endsWith(".git/info/lfs/objects/batch")) {
        lfs.batch(exchange, body);
      } else {
        runGit(exchange, body);
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  private void runGit(HttpExchange exchange, byte[] body) throws IOException {
    ProcessBuilder git =
        new ProcessBuilder("git", "http-backend").redirectError(ProcessBuilder.Redirect.DISCARD);
    Map<String, String> cgi = git.environment();
    Shell.isolate(cgi);
    cgi.putAll(
        Map.of(
            "GIT_PROJECT_ROOT",
            root.toString(),
            "GIT_HTTP_EXPORT_ALL",
            "1",
            "REMOTE_USER",
            "tester"));
    cgi.put("REQUEST_METHOD", exchange.getRequestMethod());
    cgi.put("PATH_INFO", exchange.getRequestURI().getPath());
    cgi.put("QUERY_STRING", Objects.toString(exchange.getRequestURI().getQuery(), ""));
    Map.of(
            "CONTENT_TYPE",
            "Content-Type",
            "HTTP_CONTENT_ENCODING",
            "Content-Encoding",
            "GIT_PROTOCOL",
            "Git-Protocol")
        .forEach(
            (name, header) ->
                cgi.put(name, Objects.toString(exchange.getRequestHeaders().getFirst(header), "")));
    Process process = git.start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(body);
    }
    String[] answer =
        new String(process.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
    answer[0]
        .lines()
        .map(line -> line.split(": ", 2))
        .forEach(pair -> exchange.getResponseHeaders().set(pair[0], pair[1]));
    String status = Objects.toString(exchange.getResponseHeaders().getFirst("Status"), "200");
    reply(exchange, Integer.parseInt(status.substring(0, 3)), answer[1].getBytes(ISO_8859_1));
  }

  private static String tokenOf(HttpExchange exchange) {
    String header = exchange.getRequestHeaders().getFirst("Authorization");
    return header == null
        ? "none"
        : new String(Base64.getDecoder().decode(header.substring("Basic ".length())), UTF_8)
            .replaceFirst(".*:", "");
  }

  private static InetSocketAddress loopback() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }
}
