package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.proxy.Call;
import dev.cordon.executor.proxy.Reply;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.platform.json.Json;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** When a registry says that a version was released. */
final class ReleaseDates {
  private ReleaseDates() {}

  static Optional<Instant> ofFile(HttpResponse head) {
    return Optional.ofNullable(head.headers().getTimeMillis(HttpHeaderNames.LAST_MODIFIED))
        .map(Instant::ofEpochMilli);
  }

  /** Asks an npm registry. Its answer can be very large, so it is read as it comes. */
  static Optional<Instant> ofNpm(Route route, Coordinates wanted, Call call, Stage.Next next)
      throws IOException {
    HttpRequest head =
        new DefaultHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.GET,
            route.to().getRawPath() + URLEncoder.encode(wanted.name(), UTF_8).replace("%40", "@"));
    head.headers()
        .set("Accept", "application/json")
        .set("Accept-Encoding", "gzip")
        .set("Authorization", call.head().headers().getAll("Authorization"));
    Reply reply = next.send(call.with(head, InputStream.nullInputStream())).decoded();
    try (InputStream body = reply.body();
        JsonParser json = Json.MAPPER.createParser(body)) {
      int status = reply.head().status().code();
      if (status == 429 || status >= 500) {
        throw new IOException(
            "the registry answered " + status + " when asked for the release date");
      }
      if (status != 200
          || json.nextToken() != JsonToken.START_OBJECT
          || !enter(json, "time")
          || !enter(json, wanted.version())) {
        return Optional.empty();
      }
      return Optional.of(Instant.parse(json.getString()));
    } catch (JacksonException | DateTimeParseException e) {
      throw new IOException("the registry's release date cannot be read", e);
    }
  }

  /** Moves to the value of a key of the current object. */
  private static boolean enter(JsonParser json, String key) {
    for (String name; (name = json.nextName()) != null; json.skipChildren()) {
      json.nextToken();
      if (name.equals(key)) {
        return true;
      }
    }
    return false;
  }
}
