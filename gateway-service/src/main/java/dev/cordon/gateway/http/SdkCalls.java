package dev.cordon.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.sdk.Commands;
import dev.cordon.gateway.sdk.Refusals;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Finds the sandbox that an SDK's call is for. The caller's right to it has been checked. */
public final class SdkCalls {
  private static final List<String> USERS = List.of("user", "sandbox");

  private final Commands commands;

  SdkCalls(Commands commands) {
    this.commands = commands;
  }

  /** It is running, and the call asks for no other user than the sandbox's own. */
  Run sandbox(HttpServletRequest request) throws IOException {
    if (SdkRoutes.queried(request, "path").equals(Optional.of("%2Fetc%2Fmcp-gateway%2F.token"))) {
      throw Refusals.of("getMcpToken", "there is no MCP gateway in the sandbox");
    }
    Optional<String> basic =
        Optional.ofNullable(request.getHeader("Authorization"))
            .filter(it -> it.startsWith("Basic "));
    if (basic.filter(it -> USERS.stream().map(SdkCalls::basic).noneMatch(it::equals)).isPresent()
        || SdkRoutes.queried(request, "username").filter(it -> !USERS.contains(it)).isPresent()) {
      throw Refusals.of("the option user", "a sandbox has one user, and no root");
    }
    return commands.sandbox(
        SdkRoutes.sandboxOf(request)
            .orElseThrow(() -> Problem.badInput("the call names no sandbox")));
  }

  private static String basic(String user) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":").getBytes(UTF_8));
  }
}
