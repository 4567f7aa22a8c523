package dev.cordon.executor.mcp;

import dev.cordon.executor.proxy.Call;
import dev.cordon.executor.proxy.Refused;
import dev.cordon.executor.proxy.Reply;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.avro.McpEndpoint;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An MCP server outside the sandbox. Whatever is asked for, the request goes to its one URL.
 *
 * @param session the command of the agent's program, which alone may call
 * @param placeholder what the next stage swaps for the endpoint's secret
 */
public record RemoteServer(McpEndpoint endpoint, ToolGate gate, String session, String placeholder)
    implements Stage {
  private static final Pattern PASSED = Pattern.compile("(?i)accept|user-agent|mcp-.*");

  @Override
  public Reply handle(Call call, Next next) throws IOException {
    if (!call.command().equals(Optional.of(session))) {
      throw new Refused("mcp_servers", "Only the agent's own program may use its MCP servers.");
    }
    return gate.handle(
        call.head().method(),
        call.body(),
        message -> {
          byte[] body = Json.bytes(message);
          Reply reply =
              next.send(call.with(head(call, body.length), new ByteArrayInputStream(body)));
          reply.head().headers().remove("Location").remove("WWW-Authenticate");
          return reply;
        });
  }

  private HttpRequest head(Call call, int length) {
    String path = URI.create(endpoint.getUrl()).getRawPath();
    HttpRequest head =
        new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, path.isEmpty() ? "/" : path);
    call.head().headers().entries().stream()
        .filter(header -> PASSED.matcher(header.getKey()).matches())
        .forEach(header -> head.headers().add(header.getKey(), header.getValue()));
    head.headers().set("Content-Type", "application/json").set("Content-Length", length);
    if (endpoint.getSecret().isPresent()) {
      head.headers()
          .set(
              endpoint.getHeader().orElse("Authorization"),
              (endpoint.getHeader().isPresent() ? "" : "Bearer ") + placeholder);
    }
    return head;
  }
}
