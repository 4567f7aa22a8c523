package dev.cordon.executor.mcp;

import dev.cordon.executor.proxy.Reply;
import dev.cordon.platform.json.Json;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON-RPC messages and HTTP answers that Cordon itself gives. */
final class Rpc {
  static final int MAX_BYTES = 8 << 20;
  static final int INVALID = -32_600;
  static final int NO_SUCH_METHOD = -32_601;
  static final int BROKEN = -32_603;

  private Rpc() {}

  static boolean isRequest(JsonNode message) {
    return message.has("method") && message.has("id");
  }

  static ObjectNode answerTo(JsonNode request) {
    return Json.MAPPER.createObjectNode().put("jsonrpc", "2.0").set("id", request.get("id"));
  }

  static ObjectNode error(JsonNode request, int code, String words) {
    ObjectNode answer = answerTo(request);
    answer.putObject("error").put("code", code).put("message", "Cordon: " + words);
    return answer;
  }

  /** A tool's failure is a result, so that the model reads it. */
  static ObjectNode toolFailure(JsonNode request, String words) {
    ObjectNode answer = answerTo(request);
    ObjectNode result =
        answer.putObject("result").put("isError", true).put("resultType", "complete");
    result.putArray("content").addObject().put("type", "text").put("text", words);
    return answer;
  }

  static Reply reply(JsonNode answer) {
    return reply(HttpResponseStatus.OK, Json.bytes(answer));
  }

  static Reply reply(HttpResponseStatus status) {
    return reply(status, new byte[0]);
  }

  private static Reply reply(HttpResponseStatus status, byte[] body) {
    HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
    head.headers().set("Content-Length", body.length);
    if (body.length > 0) {
      head.headers().set("Content-Type", "application/json");
    }
    return new Reply(head, new ByteArrayInputStream(body));
  }
}
