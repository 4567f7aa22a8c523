package dev.cordon.gateway.preview;

import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.run.Preview;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.RunId;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the preview that a host name is for. It reads only memory, so it never blocks. */
public final class Door {
  private final Runs runs;
  private final NodeLink nodes;
  private final Predicate<String> isCredential;
  private final InstantSource clock;

  public Door(Runs runs, NodeLink nodes, Credentials credentials, InstantSource clock) {
    this.runs = runs;
    this.nodes = nodes;
    this.isCredential =
        token -> credentials.isGateway(token) || credentials.identify(token).isPresent();
    this.clock = clock;
  }

  /** Lets a request in, or throws a {@link Problem} that says why not. */
  Visit enter(Site site, String host) {
    String secret = site.secretIn(host).orElseThrow(Door::unknown);
    String id = Site.idOf(secret);
    String digest = Digest.of(secret).toString();
    for (Run run : runs.open()) {
      Optional<Preview> preview =
          run.previews().find(id).filter(found -> found.request().getSecretDigest().equals(digest));
      if (preview.isPresent()) {
        requireServing(run, preview.get());
        String origin = site.scheme() + "://" + host.toLowerCase(Locale.ROOT);
        RunId runId = run.id();
        return new Visit(
            nodes.route(run, "previews/" + id + "/tunnel"),
            new Crossing(origin, secret, preview.get().port(), isCredential),
            () -> serves(runId, id));
      }
    }
    throw unknown();
  }

  private void requireServing(Run run, Preview preview) {
    Optional<String> reason = preview.endedFor(run, clock.instant());
    if (reason.isPresent()) {
      throw new Problem(410, "closed", "This preview is closed: " + reason.get());
    }
    if (preview.stage() != Preview.Stage.SERVING) {
      throw Problem.unavailable("This preview is starting.");
    }
  }

  private boolean serves(RunId id, String preview) {
    return runs.findOpen(id)
        .filter(
            run ->
                run.previews().find(preview).orElseThrow().endedFor(run, clock.instant()).isEmpty())
        .isPresent();
  }

  private static Problem unknown() {
    return Problem.notFound("There is no preview here. Its run may have closed.");
  }
}
