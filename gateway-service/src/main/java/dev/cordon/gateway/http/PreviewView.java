package dev.cordon.gateway.http;

import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A preview as the API shows it. Only the answer that opens it holds its URL. */
record PreviewView(
    String id,
    int port,
    String state,
    @Nullable String url,
    String openedBy,
    Instant openedAt,
    Instant expiresAt,
    @Nullable String tree,
    List<String> commands,
    @Nullable String reason) {

  static PreviewView of(Run run, Preview preview, @Nullable String url, Instant now) {
    Optional<String> reason = preview.endedFor(run, now);
    String state = preview.stage() == Preview.Stage.SERVING ? "open" : "starting";
    return new PreviewView(
        preview.id(),
        preview.port(),
        reason.isPresent() ? "closed" : state,
        url,
        preview.opening().getBy(),
        preview.opening().getAt(),
        preview.request().getExpiresAt(),
        preview.request().getTree().orElse(null),
        preview.request().getCommands(),
        reason.orElse(null));
  }
}
