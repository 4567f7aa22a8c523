package dev.cordon.gateway.http;

import dev.cordon.gateway.mcp.Api;
import dev.cordon.gateway.mcp.Client;
import dev.cordon.gateway.mcp.Tools;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Browsers;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.json.JsonMapper;

/** MCP over streamable HTTP: the SDK's transport, behind the token check like any route. */
@RestController
public class McpRoute {
  private static final int MAX_BODY_BYTES = 8 * 1024 * 1024;
  private static final Set<String> FIXABLE = Set.of("repo", "policy");
  private static final String EVIDENCE = "/v1/evidence/";

  /** A call holds one of the server's threads while its request to the API takes another. */
  private final Semaphore calls = new Semaphore(256);

  private final Settings settings;
  private final Runs runs;
  private final ObjectProvider<RequestMappingHandlerMapping> routes;

  /** Checking the tools' schemas is slow enough to be kept out of the server's start. */
  private final Supplier<Servlet> transport = SingletonSupplier.of(this::start)::obtain;

  McpRoute(Settings settings, Runs runs, ObjectProvider<RequestMappingHandlerMapping> routes) {
    this.settings = settings;
    this.runs = runs;
    this.routes = routes;
  }

  @PostMapping("/mcp")
  void serve(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Browsers.requireOwnOrigin(request);
    if (request.getContentLengthLong() > MAX_BODY_BYTES) {
      throw Problem.tooLarge(MAX_BODY_BYTES);
    }
    if (!String.valueOf(request.getContentType()).matches("(?i)application/json *(;.*)?")) {
      throw new Problem(415, "bad_request", "an MCP message is sent as application/json");
    }
    request.setCharacterEncoding("UTF-8");
    request
        .getParameterMap()
        .forEach(
            (name, values) -> {
              if (!FIXABLE.contains(name) || values.length != 1 || values[0].isBlank()) {
                throw Problem.badInput(
                    "the URL takes one 'repo' and one 'policy'; mend " + InputError.quote(name));
              }
            });
    if (!calls.tryAcquire()) {
      throw Problem.unavailable("too many MCP calls are under way; try again");
    }
    try {
      transport.get().service(request, response);
    } finally {
      calls.release();
    }
  }

  private Servlet start() {
    HttpClient http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    boolean servesEvidence =
        routes.stream()
            .flatMap(mapping -> mapping.getHandlerMethods().keySet().stream())
            .flatMap(route -> route.getPatternValues().stream())
            .anyMatch(pattern -> pattern.startsWith(EVIDENCE));
    McpJsonMapper json = new JacksonMcpJsonMapper(JsonMapper.shared());
    HttpServletStatelessServerTransport servlet =
        HttpServletStatelessServerTransport.builder()
            .jsonMapper(json)
            .messageEndpoint("/mcp")
            .maxRequestSize(MAX_BODY_BYTES)
            .contextExtractor(request -> Tools.contextOf(clientOf(request, http, servesEvidence)))
            .build();
    Tools.serve(servlet, json, runs);
    return servlet;
  }

  /** The token goes back to the socket that it came in on, or to the server's configured URL. */
  private Client clientOf(HttpServletRequest request, HttpClient http, boolean servesEvidence) {
    String address = request.getLocalAddr();
    String own =
        "http://%s:%d"
            .formatted(address.contains(":") ? "[" + address + "]" : address, settings.port());
    Map<String, String> fixed = new HashMap<>();
    request.getParameterMap().forEach((name, values) -> fixed.put(name, values[0]));
    return new Client(
        new Api(
            http,
            path -> path.startsWith(EVIDENCE) && !servesEvidence ? settings.publicUrl() : own,
            Requests.bearer(request).orElseThrow()),
        fixed);
  }
}
