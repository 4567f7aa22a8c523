package dev.cordon.gateway.http;

import dev.cordon.gateway.sdk.Leases;
import dev.cordon.gateway.sdk.PortHosts;
import dev.cordon.gateway.sdk.SandboxOrder;
import dev.cordon.gateway.sdk.SandboxQuery;
import dev.cordon.gateway.sdk.SandboxView;
import dev.cordon.gateway.sdk.Sandboxes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Token;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The life cycle of a sandbox, as the SDKs call it. */
@RestController
public class SdkSandboxRoutes implements SdkRoutes {
  private static final Duration TOKEN_LIFETIME = Duration.ofDays(7);

  private final Runs runs;
  private final Sandboxes sandboxes;
  private final Leases leases;
  private final SdkCalls calls;
  private final PortHosts hosts;
  private final Tokens tokens;

  SdkSandboxRoutes(
      Runs runs,
      Sandboxes sandboxes,
      Leases leases,
      SdkCalls calls,
      PortHosts hosts,
      Credentials credentials) {
    this.runs = runs;
    this.sandboxes = sandboxes;
    this.leases = leases;
    this.calls = calls;
    this.hosts = hosts;
    this.tokens = credentials.tokens();
  }

  @PostMapping({"/sandboxes", "/v2/sandboxes"})
  ResponseEntity<Map<String, Object>> create(HttpServletRequest request, Token key)
      throws IOException, InterruptedException {
    SandboxOrder order = SandboxOrder.read(Connect.unary(request));
    Optional<String> repeat = Optional.ofNullable(request.getHeader("Idempotency-Key"));
    return handOver(201, sandboxes.create(order, repeat, key.holder()), key);
  }

  @PostMapping({"/sandboxes/{id}/connect", "/v2/sandboxes/{id}/connect"})
  ResponseEntity<Map<String, Object>> connect(
      @PathVariable String id, HttpServletRequest request, Token key)
      throws IOException, InterruptedException {
    Duration timeout = SandboxOrder.timeoutIn(Connect.unary(request));
    Run run = leases.find(id);
    return handOver(
        SandboxView.isPaused(run) ? 201 : 200,
        sandboxes.connect(run.id(), timeout, key.holder()),
        key);
  }

  @GetMapping({"/sandboxes", "/v2/sandboxes"})
  ResponseEntity<List<Map<String, Object>>> list(HttpServletRequest request, Caller caller) {
    SandboxQuery.Found found =
        SandboxQuery.read(request.getParameterMap()).among(runs.open(), caller);
    ResponseEntity.BodyBuilder answer = ResponseEntity.ok();
    found.next().ifPresent(token -> answer.header("X-Next-Token", token));
    return answer.body(found.runs().stream().map(SandboxView::of).toList());
  }

  @GetMapping("/sandboxes/{id}")
  Map<String, Object> show(@PathVariable String id) throws IOException {
    return SandboxView.of(leases.find(id));
  }

  @PostMapping("/sandboxes/{id}/timeout")
  ResponseEntity<Void> timeout(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Duration timeout = SandboxOrder.timeoutIn(Connect.unary(request));
    Run run = leases.find(id);
    if (SandboxView.isPaused(run)) {
      throw Problem.conflict("sandbox " + id + " is paused; Sandbox.connect takes a time-out");
    }
    leases.set(run.id(), timeout, run.keeping().lease().pauses(), caller);
    return ResponseEntity.noContent().build();
  }

  @PostMapping("/sandboxes/{id}/pause")
  ResponseEntity<Void> pause(@PathVariable String id, Caller caller)
      throws IOException, InterruptedException {
    sandboxes.pause(leases.find(id), caller);
    return ResponseEntity.noContent().build();
  }

  @DeleteMapping("/sandboxes/{id}")
  ResponseEntity<Void> kill(@PathVariable String id, Caller caller)
      throws IOException, InterruptedException {
    leases.end(leases.find(id).id(), caller);
    return ResponseEntity.noContent().build();
  }

  @GetMapping("/health")
  ResponseEntity<Void> health(HttpServletRequest request) throws IOException {
    calls.sandbox(request);
    return ResponseEntity.noContent().build();
  }

  /** The sandbox's token is the run's agent, and ends with the key that it was made for. */
  private ResponseEntity<Map<String, Object>> handOver(int status, Run run, Token key)
      throws IOException {

    Map<String, Object> view = new LinkedHashMap<>(SandboxView.of(run));
    view.put(
        "envdAccessToken", tokens.ofSandbox(TokenOrder.agentOf(run.id()), TOKEN_LIFETIME, key));
    view.put("domain", hosts.domainOf(run));
    return ResponseEntity.status(status).header("Cache-Control", "no-store").body(view);
  }
}
