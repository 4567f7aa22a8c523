package dev.cordon.gateway.preview;

import dev.cordon.gateway.link.Dial;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.limit.Limit;
import dev.cordon.platform.limit.Limits;
import dev.cordon.platform.limit.Rate;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** Finds the preview that a host name is for. Its caller never waits. */
public final class Door {
  /** Knows other host names for previews. */
  @FunctionalInterface
  public interface Aliases {
    /** The secret of the preview that a host name stands for, if it is one of these. */
    Optional<String> secretFor(Site site, String host) throws IOException, InterruptedException;
  }

  private final Runs runs;
  private final Iterable<Aliases> aliases;
  private final NodeLink nodes;
  private final Predicate<String> isToken;
  private final Freshness freshness;
  private final Rate visits;
  private final Rate misses;
  private final InstantSource clock;

  /** At most one for each of the listener's connections. */
  private final Executor threads = Executors.newCachedThreadPool(Threads.named("preview-door"));

  public Door(
      Runs runs,
      Iterable<Aliases> aliases,
      NodeLink nodes,
      Credentials credentials,
      Freshness freshness,
      Limits limits,
      InstantSource clock) {
    this.runs = runs;
    this.aliases = aliases;
    this.nodes = nodes;
    this.isToken = credentials.tokens()::couldBeOurs;
    this.freshness = freshness;
    this.visits = new Rate(limits.of(Limit.REQUESTS));
    this.misses = new Rate(limits.of(Limit.ANONYMOUS));
    this.clock = clock;
  }

  /** Lets a request in, or fails with a {@link Problem} that says why not. */
  CompletableFuture<Visit> enter(Site site, String host, String path) {
    return CompletableFuture.supplyAsync(() -> admit(site, host, path), threads);
  }

  private Visit admit(Site site, String host, String path) {
    if (!site.holds(host) && DevTools.secretIn(path).isEmpty()) {
      throw unknown();
    }
    try {
      freshness.catchUp(); // Another gateway may have opened or closed it just now.
    } catch (IOException | InterruptedException e) {
      throw Problem.unavailable("The gateway cannot reach Kafka, so it serves no preview.");
    }
    Optional<String> inHost = site.secretIn(host).or(() -> byAlias(site, host));
    String secret = inHost.or(() -> DevTools.secretIn(path)).orElseThrow(this::unknown);
    String id = Site.idOf(secret);
    String digest = Digest.of(secret).toString();
    for (Run run : runs.open()) {
      Optional<Preview> preview =
          run.previews().find(id).filter(found -> found.request().getSecretDigest().equals(digest));
      boolean isDevTools = preview.filter(found -> found.port() == Browsing.PORT).isPresent();
      // A page needs an origin of its own, so only DevTools is served by a secret in the path.
      if (preview.isPresent() && (inHost.isPresent() || isDevTools)) {
        requireServing(run, preview.get());
        Optional<Duration> wait = visits.take(id);
        if (wait.isPresent()) {
          throw Problem.tooMany(
              visits.perMinute() + " requests a minute for one preview", wait.get());
        }
        String origin = site.scheme() + "://" + host.toLowerCase(Locale.ROOT);
        RunId runId = run.id();
        Dial tunnel = nodes.dial(run, "previews/" + id + "/tunnel");
        return new Visit(
            tunnel,
            new Crossing(origin, secret, preview.get().port(), isToken.or(tunnel.secret()::equals)),
            () -> serves(runId, id),
            isDevTools
                ? Optional.of(new DevTools(origin, inHost.isPresent() ? "" : "/" + secret))
                : Optional.empty());
      }
    }
    throw unknown();
  }

  private Optional<String> byAlias(Site site, String host) {
    try {
      for (Aliases known : aliases) {
        Optional<String> secret = known.secretFor(site, host);
        if (secret.isPresent()) {
          return secret;
        }
      }
      return Optional.empty();
    } catch (IOException | InterruptedException e) {
      throw Problem.unavailable("The gateway cannot open this preview: " + e.getMessage());
    }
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

  private Problem unknown() {
    return misses
        .take("")
        .map(
            wait ->
                Problem.tooMany(
                    misses.perMinute() + " requests a minute that name no preview", wait))
        .orElseGet(() -> Problem.notFound("There is no preview here. Its run may have closed."));
  }
}
