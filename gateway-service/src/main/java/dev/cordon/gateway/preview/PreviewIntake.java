package dev.cordon.gateway.preview;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Right;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.PreviewClosed;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Puts a preview on the log, and gives its URL to the one who asked and to nobody else. */
public final class PreviewIntake {
  /** How long a request waits for a run that is on its way to a node or to review. */
  private static final Duration PASSING = Duration.ofSeconds(45);

  /** A new preview. Its URL cannot be had again. */
  public record Opened(Run run, String id, String url) {}

  private final Runs runs;
  private final Proposals proposals;
  private final Site site;
  private final InstantSource clock;

  public PreviewIntake(Runs runs, Proposals proposals, Site site, InstantSource clock) {
    this.runs = runs;
    this.proposals = proposals;
    this.site = site;
    this.clock = clock;
  }

  public Site site() {
    return site;
  }

  public Opened open(RunId id, PreviewOrder order, Caller caller)
      throws IOException, InterruptedException {
    return open(id, order, Site.newSecret(), caller);
  }

  /** Opens a preview with this secret, of 32 hexadecimal digits, unless the run has had it. */
  public void ensure(RunId id, PreviewOrder order, String secret, Caller caller)
      throws IOException, InterruptedException {
    try {
      if (!has(id, secret)) {
        open(id, order, secret, caller);
      }
    } catch (Problem refused) {
      if (!has(id, secret)) {
        throw refused;
      }
    }
  }

  private boolean has(RunId id, String secret) throws IOException {
    return runs.find(id).flatMap(run -> run.previews().find(Site.idOf(secret))).isPresent();
  }

  private Opened open(RunId id, PreviewOrder order, String secret, Caller caller)
      throws IOException, InterruptedException {
    Run run = runs.await(id, PASSING, now -> !isPassing(now));
    if (isPassing(run)) {
      throw Problem.unavailable("run " + id + " is still " + run.state() + "; try again");
    }
    if (run.hasEnded()) {
      throw Problem.conflict("run " + id + " has ended as " + run.state());
    }
    requireAllowed(run, order.port(), caller);
    PreviewOpened.Builder event =
        PreviewOpened.newBuilder()
            .setPreview(Site.idOf(secret))
            .setPort(order.port())
            .setSecretDigest(Digest.of(secret).toString())
            .setExpiresAt(clock.instant().plus(order.ttl()));
    if (run.state() == RunState.in_review) {
      event
          .setTree(run.round().capture().orElseThrow().getTree())
          .setCommands(Replay.of(run, order.port(), order.commands()));
    } else if (!order.commands().isEmpty()) {
      throw Problem.badInput("'commands' is for a run in review; this one is " + run.state());
    }
    Outcome outcome = proposals.as(caller.name()).propose(run, event.build());
    if (outcome instanceof Outcome.Refused refused) {
      throw Problem.conflict(refused.reason());
    }
    String url = order.port() == Browsing.PORT ? site.devToolsUrlOf(secret) : site.urlOf(secret);
    return new Opened(((Outcome.Accepted) outcome).run(), Site.idOf(secret), url);
  }

  /** A preview that is closed already stays as it is. */
  public void close(Run run, Preview preview, Caller caller)
      throws IOException, InterruptedException {
    if (preview.closedFor().isEmpty()) {
      proposals
          .as(caller.name())
          .propose(run, new PreviewClosed(preview.id(), caller.name() + " closed it"));
    }
  }

  private static boolean isPassing(Run run) {
    return run.state() == RunState.queued || run.state() == RunState.capturing;
  }

  /** DevTools reads and writes the sandbox's files, so it is not for those who only look. */
  public static void requireAllowed(Run run, int port, Caller caller) {
    if (port == Browsing.PORT && !Right.drive.allows(caller, Optional.of(run))) {
      throw Problem.forbidden(
          "port %s is the browser's DevTools, which is for %s"
              .formatted(port, Right.drive.holders()));
    }
    List<Integer> allowed = run.terms().getSandbox().getPreviewPorts();
    if (!allowed.contains(port)) {
      throw Problem.forbidden(
          "the run's policy allows no preview of port %s; its sandbox.preview_ports is %s"
              .formatted(port, allowed));
    }
  }
}
