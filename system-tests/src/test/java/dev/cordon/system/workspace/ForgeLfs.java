package dev.cordon.system.workspace;

import com.sun.net.httpserver.HttpExchange;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * An LFS server as the large forges run one: a batch API that hands out signed links to storage.
 */
record ForgeLfs(Path root, String url) {
  void batch(HttpExchange exchange, byte[] body) throws IOException {
    JsonNode request = Json.MAPPER.readTree(body);
    boolean upload = request.get("operation").asString().equals("upload");
    List<Object> answers = new ArrayList<>();
    for (JsonNode object : request.get("objects")) {
      String oid = object.get("oid").asString();
      Map<String, Object> answer = new HashMap<>(Map.of("oid", oid, "size", object.get("size")));
      Object link = Map.of("href", url + "storage/" + oid, "header", Map.of("Signature", "signed"));
      if (upload != Files.exists(stored(oid))) {
        answer.put("actions", Map.of(upload ? "upload" : "download", link));
      } else if (!upload) {
        answer.put("error", Map.of("code", 404, "message", "no such object"));
      }
      answers.add(answer);
    }
    exchange.getResponseHeaders().set("Content-Type", "application/vnd.git-lfs+json");
    Forge.reply(exchange, 200, Json.bytes(Map.of("objects", answers)));
  }

  void transfer(HttpExchange exchange, byte[] body) throws IOException {
    Path file = stored(exchange.getRequestURI().getPath().substring("/storage/".length()));
    if (!"signed".equals(exchange.getRequestHeaders().getFirst("Signature"))) {
      Forge.reply(exchange, 403, new byte[0]);
    } else if (exchange.getRequestMethod().equals("PUT")) {
      Files.createDirectories(file.getParent());
      Files.write(file, body);
      Forge.reply(exchange, 200, new byte[0]);
    } else {
      Forge.reply(exchange, 200, Files.readAllBytes(file));
    }
  }

  /** The origin's own LFS folder, so that one repository can be reached in every way. */
  private Path stored(String oid) {
    return root.resolve(
        "origin/.git/lfs/objects/%s/%s/%s"
            .formatted(oid.substring(0, 2), oid.substring(2, 4), oid));
  }
}
