package dev.cordon.executor.proxy;

import dev.cordon.schemas.avro.NetworkAccess;
import io.netty.handler.codec.http.HttpRequest;
import java.io.InputStream;
import java.util.Optional;

/** A request that has been let through, on its way out. */
public record Call(
    Optional<String> command,
    NetworkAccess access,
    Ruling ruling,
    Destination to,
    HttpRequest head,
    InputStream body) {
  /** The path that was decided: decoded, and with no query. */
  public String path() {
    return access.getPath().orElseThrow();
  }

  /** Another request to the same place, under the same ruling. */
  public Call with(HttpRequest request, InputStream content) {
    return new Call(command, access, ruling, to, request, content);
  }

  /** The same call, for another place or with another head. */
  public Call as(Destination other, HttpRequest request) {
    return new Call(command, access, ruling, other, request, body);
  }
}
