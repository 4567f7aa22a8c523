package dev.cordon.system.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.core.annotation.AnnotatedElementUtils.findMergedAnnotation;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.identity.RouteTable;
import dev.cordon.system.cluster.Port;
import dev.cordon.system.cluster.Tool;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;

/** Real nginx with {@code deploy/proxy/routes.conf}, before upstreams that say who they are. */
class ProxyRoutesTest {
  /** As root, nginx would look for a group that Debian does not have. */
  static final String USER = System.getProperty("user.name").equals("root") ? "user root;" : " ";

  private static final List<String> UPSTREAMS = List.of("gateway", "policy", "evidence", "review");
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final List<HttpServer> SERVERS = new ArrayList<>();
  private static final List<String> DROPPED = new CopyOnWriteArrayList<>();
  private static final CompletableFuture<Boolean> STREAM_WAS_READ = new CompletableFuture<>();

  @TempDir static Path folder;
  private static Process nginx;
  private static int port;

  @BeforeAll
  static void start() throws IOException {
    StringBuilder upstreams = new StringBuilder();
    for (String name : UPSTREAMS) {
      upstreams.append("upstream " + name + " {");
      for (int replica = 0; replica < 2; replica++) {
        upstreams.append(" server 127.0.0.1:" + serve(name) + " max_fails=0;");
      }
      upstreams.append(" }\n");
    }
    port = Port.free();
    Files.writeString(
        folder.resolve("nginx.conf"),
        """
        daemon off; master_process off; pid pid; error_log stderr crit; events {}
        http {
          access_log off; client_body_temp_path body; proxy_temp_path proxy;
          fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
          %s
          server { listen 127.0.0.1:%d; include %s; }
        }
        """
            .formatted(upstreams, port, Checkout.ROOT.resolve("deploy/proxy/routes.conf")));
    nginx =
        new ProcessBuilder(
                Tool.named("nginx"),
                "-g",
                USER,
                "-e",
                "stderr",
                "-p",
                folder + "/",
                "-c",
                "nginx.conf")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    Wait.until(
        "nginx answers",
        () -> {
          assertThat(nginx.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
          try {
            return send("GET", "/").statusCode() == 200;
          } catch (ConnectException notYet) {
            return false;
          }
        });
  }

  @AfterAll
  static void stop() {
    nginx.destroyForcibly().onExit().join();
    SERVERS.forEach(server -> server.stop(0));
  }

  @Test
  void everyRouteGoesToTheServiceThatServesIt() throws Exception {
    Map<RouteTable.Route, String> modules = modules();
    Map<RouteTable.Route, String> astray = new HashMap<>();
    for (RouteTable.Route route : RouteTable.all()) {
      String reached = send(route.method(), route.path().replaceAll("\\{[^/]*}", "x")).body();
      String module = modules.get(route);
      // Every service has the platform's routes, and no request from outside reaches a node.
      boolean anyWillDo = "platform".equals(module) || "workspace".equals(module);
      if (anyWillDo ? !UPSTREAMS.contains(reached) : !reached.equals(module)) {
        astray.put(route, "goes to " + reached + ", not " + module);
      }
    }
    assertThat(modules).hasSizeGreaterThan(80);
    astray.keySet().removeIf(route -> route.path().equals("/metrics"));
    assertThat(astray).isEmpty();
  }

  @Test
  void whatIsForTheInsideIsNotServed() throws Exception {
    for (String path :
        List.of("/node/v1/runs/x/files", "/v1/../node/v1/runs/x/files", "/%6eode/x", "/metrics")) {
      assertThat(send("GET", path).statusCode()).as(path).isEqualTo(404);
    }
  }

  @Test
  void aClientCannotSayWhereItIsFrom() throws Exception {
    HttpRequest request =
        request("/v1/whoami?headers")
            .header("X-Forwarded-For", "198.51.100.7")
            .header("X-Forwarded-Proto", "https")
            .header("Forwarded", "for=198.51.100.7")
            .build();
    assertThat(CLIENT.send(request, BodyHandlers.ofString()).body())
        .isEqualTo("[127.0.0.1:%d] [127.0.0.1] [http] null", port);
  }

  @Test
  void onlyWhatIsSafeToRepeatGoesToASecondReplica() throws Exception {
    send("GET", "/v1/runs/x?drop");
    send("POST", "/v1/runs/x/commands?drop");
    send("PUT", "/v1/runs/x/commands/x/input?drop");
    assertThat(DROPPED).containsExactly("GET", "GET", "POST", "PUT");
  }

  @Test
  void aStreamIsPassedOnBeforeItEnds() throws Exception {
    try (InputStream stream =
        CLIENT
            .send(request("/v1/runs/x/stream?hold").build(), BodyHandlers.ofInputStream())
            .body()) {
      assertThat(stream.readNBytes(7)).asString(UTF_8).isEqualTo("gateway");
    } finally {
      STREAM_WAS_READ.complete(true);
    }
  }

  @Test
  void aFileMayBeLargerThanOtherBodies() throws Exception {
    HttpRequest upload =
        request("/v1/runs/x/files?path=big")
            .PUT(BodyPublishers.ofByteArray(new byte[12 << 20]))
            .build();
    assertThat(CLIENT.send(upload, BodyHandlers.ofString()).body()).isEqualTo("gateway");
  }

  /** The module whose controller has each route. */
  private static Map<RouteTable.Route, String> modules() throws ClassNotFoundException {
    ClassPathScanningCandidateComponentProvider scan =
        new ClassPathScanningCandidateComponentProvider(false);
    scan.addIncludeFilter(new AnnotationTypeFilter(Controller.class));
    Map<RouteTable.Route, String> modules = new HashMap<>();
    for (BeanDefinition found : scan.findCandidateComponents("dev.cordon")) {
      Class<?> type = Class.forName(found.getBeanClassName());
      RequestMapping shared = findMergedAnnotation(type, RequestMapping.class);
      for (Method handler : type.getDeclaredMethods()) {
        RequestMapping own = findMergedAnnotation(handler, RequestMapping.class);
        if (own == null || NodeRoutes.class.isAssignableFrom(type)) {
          continue;
        }
        for (Object method : own.method().length == 0 ? List.of("ANY") : List.of(own.method())) {
          for (String path : paths(own)) {
            RouteTable.find(method.toString(), paths(shared).get(0) + path)
                .ifPresent(route -> modules.put(route, type.getName().split("\\.", -1)[2]));
          }
        }
      }
    }
    return modules;
  }

  private static List<String> paths(RequestMapping mapping) {
    return mapping == null || mapping.path().length == 0 ? List.of("") : List.of(mapping.path());
  }

  private static int serve(String name) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(name, exchange));
    server.start();
    SERVERS.add(server);
    return server.getAddress().getPort();
  }

  private static void answer(String name, HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      String query = String.valueOf(exchange.getRequestURI().getQuery());
      if (query.equals("drop")) {
        DROPPED.add(exchange.getRequestMethod());
        return;
      }
      List<String> headers =
          List.of("Host", "X-Forwarded-For", "X-Forwarded-Proto", "Forwarded").stream()
              .map(header -> String.valueOf(exchange.getRequestHeaders().get(header)))
              .toList();
      exchange.sendResponseHeaders(200, 0);
      exchange
          .getResponseBody()
          .write((query.equals("headers") ? String.join(" ", headers) : name).getBytes(UTF_8));
      exchange.getResponseBody().flush();
      if (query.equals("hold")) {
        STREAM_WAS_READ.join();
      }
    }
  }

  private static HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
        .timeout(Duration.ofSeconds(60));
  }

  private static HttpResponse<String> send(String method, String path)
      throws IOException, InterruptedException {
    return CLIENT.send(
        request(path).method(method, BodyPublishers.noBody()).build(), BodyHandlers.ofString());
  }
}
