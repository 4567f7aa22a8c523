package dev.cordon.review.delivery;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.ServiceState;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.outbox.Replica;
import dev.cordon.review.push.BranchPusher;
import dev.cordon.review.rest.Denied;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Delivers changes as pull requests, and tells a fault that may pass from one that will not. */
public final class PullRequests {
  private static final Duration PATIENCE = Duration.ofDays(1);
  private static final String PROBLEMS = "delivery-problem/";

  private final Map<RunId, String> problems = new ConcurrentHashMap<>();
  private final Forges forges;
  private final Runs runs;
  private final Transports transports;
  private final Function<Transports, BranchPusher> pushers;
  private final String publicUrl;
  private final InstantSource clock;
  private final ServiceState state;

  public PullRequests(
      Forges forges,
      Runs runs,
      Transports transports,
      Function<Transports, BranchPusher> pushers,
      String publicUrl,
      Replica replica) {
    this.forges = forges;
    this.runs = runs;
    this.transports = transports;
    this.pushers = pushers;
    this.publicUrl = publicUrl;
    this.clock = replica.clock();
    this.state = replica.state();
    state.watch(
        PROBLEMS,
        String.class,
        (run, problem) -> problems.compute(new RunId(run), (id, old) -> problem.orElse(null)));
  }

  /** Why the last try failed, for each run whose delivery will be tried again. */
  public Map<RunId, String> problems() {
    Map<RunId, String> current = new HashMap<>(problems);
    current
        .keySet()
        .removeIf(
            id -> runs.findOpen(id).filter(run -> run.state() == RunState.delivering).isEmpty());
    return current;
  }

  /** It calls no server. */
  void requireForge(Run run) throws IOException {
    try {
      Forges.Found found = forges.of(run.task().getRepo().orElseThrow());
      found.forge().secret().text();
      followed(run, found);
    } catch (InputError e) {
      throw new RunFailure("bad_config", String.valueOf(e.getMessage()), e);
    }
  }

  /** An approved change outwaits an outage, a rate limit, or a slip in the configuration. */
  void deliver(Run run, ChangeDelivered.Builder delivered)
      throws IOException, InterruptedException {
    try {
      outwaiting(run, delivered);
    } catch (RunFailure e) {
      forgetProblem(run);
      throw e;
    }
    forgetProblem(run);
  }

  private void forgetProblem(Run run) throws IOException, InterruptedException {
    if (problems.containsKey(run.id())) {
      state.remove(PROBLEMS + run.id());
    }
  }

  private void outwaiting(Run run, ChangeDelivered.Builder delivered)
      throws IOException, InterruptedException {
    try {
      attempt(run, delivered);
    } catch (Denied e) {
      throw new RunFailure(
          "forge_refused",
          e.getMessage()
              + ". Check the rights of the token or App under 'forges' in the server's"
              + " config.yaml. The run's patch is kept.",
          e);
    } catch (RunFailure e) {
      if (!e.name().equals(Transports.UNREACHABLE)) {
        throw e;
      }
      throw later(run, e);
    } catch (IOException | RuntimeException e) {
      throw later(run, e);
    }
  }

  private IOException later(Run run, Exception cause) throws IOException, InterruptedException {
    Instant approved = run.review().flatMap(Approval::settlement).orElseThrow().at();
    if (clock.instant().isAfter(approved.plus(PATIENCE))) {
      throw new RunFailure(
          "forge_unreachable",
          "No pull request could be delivered within a day of the approval: " + cause.getMessage(),
          cause);
    }
    String problem = Excerpt.of(String.valueOf(cause.getMessage()), 2000);
    if (!problem.equals(problems.get(run.id()))) {
      state.put(PROBLEMS + run.id(), problem);
    }
    return new IOException(cause.getMessage(), cause);
  }

  private void attempt(Run run, ChangeDelivered.Builder delivered)
      throws IOException, InterruptedException {
    String repo = run.task().getRepo().orElseThrow();
    Forges.Found found = forges.of(repo);
    BranchPusher pusher =
        pushers.apply(
            transports.orToken(
                Remote.parse(repo), found.project().gitToken(), found.forge().caFile()));
    PullDelivery delivery =
        new PullDelivery(
            run, found.project(), pusher, new Summary(run, found, publicUrl), delivered);
    Optional<ChangeDelivered> followed = followed(run, found);
    if (followed.isPresent()) {
      delivery.addTo(followed.get());
    } else {
      delivery.open();
    }
  }

  /** A run can add only to a branch that Cordon made for a pull request in the same project. */
  private Optional<ChangeDelivered> followed(Run run, Forges.Found found) throws IOException {
    if (run.task().getFollows().isEmpty()) {
      return Optional.empty();
    }
    RunId earlier = new RunId(run.task().getFollows().get());
    Optional<ChangeDelivered> delivery =
        runs.find(earlier)
            .flatMap(found::deliveryOf)
            .filter(it -> it.getBranch().equals(run.task().getRef()));
    if (delivery.isEmpty()) {
      throw new RunFailure(
          "nothing_to_follow",
          "Run %s delivered no pull request from this task's 'repo' and 'ref'.".formatted(earlier));
    }
    return delivery;
  }
}
