package dev.cordon.gateway.sdk;

import dev.cordon.gateway.files.GivenKeys;
import dev.cordon.gateway.intake.RunControl;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.secret.Keys;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.VariablesSet;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Makes, pauses and resumes the SDKs' sandboxes. */
public record Sandboxes(
    Runs runs,
    Proposals proposals,
    TaskIntake intake,
    RunControl control,
    Leases leases,
    NodeLink nodes,
    GivenKeys keys) {
  /** Under the minute after which the SDKs give up, unless they are told otherwise. */
  private static final Duration QUEUE = Duration.ofSeconds(50);

  private static final Duration PREPARATION = Duration.ofMinutes(10);
  private static final List<String> FORBIDDEN = List.of("policy_refused", "no_binding");

  /**
   * Returns once the sandbox takes commands. A run that cannot be handed over is cancelled.
   *
   * @param key the same one again, from the same caller, gives the same sandbox
   */
  public Run create(SandboxOrder order, Optional<String> key, Caller caller)
      throws IOException, InterruptedException {
    String occasion =
        "sandbox " + caller.name() + " " + key.orElseGet(() -> UUID.randomUUID().toString());
    TaskIntake.Result result = intake.submit(order.task(), caller, occasion, Optional.empty());
    if (result instanceof TaskIntake.Refused refused) {
      throw refused.problem();
    }
    Run run = ((TaskIntake.Taken) result).run();
    if (run.keeping().lease().number() > 0) {
      return leases.find(run.id().value());
    }
    try {
      run = ready(run.id(), order);
      giveVariables(run, order.variables(), caller);
      return leases.set(run.id(), order.timeout(), order.pauses(), caller);
    } catch (Problem | IOException e) {
      if (!runs.find(run.id()).orElseThrow().hasEnded()) {
        proposals.as(caller.name()).propose(run, new RunCancelled());
      }
      throw e;
    }
  }

  /** Resumes the sandbox if it is paused, and gives it at least {@code timeout} more. */
  public Run connect(RunId id, Duration timeout, Caller caller)
      throws IOException, InterruptedException {
    Run run = control.resume(id, Optional.empty(), caller);
    Run leased = leases.extend(id, timeout, caller);
    if (!RunControl.isUnderWay(run)) {
      throw Problem.unavailable("sandbox " + id + " is still " + run.state() + "; try again");
    }
    return leased;
  }

  /** The SDKs take a conflict to mean that it was paused already, so nothing else may be one. */
  public void pause(Run run, Caller caller) throws IOException, InterruptedException {
    if (run.state() == RunState.paused) {
      throw Problem.conflict("sandbox " + run.id() + " is paused already");
    }
    requirePersistent(run);
    try {
      if (!control.pause(run.id(), caller).keeping().isStowed()) {
        throw Problem.unavailable("sandbox " + run.id() + " is still being paused; try again");
      }
    } catch (Problem refused) {
      throw refused.status() == 409 ? new Problem(422, "not_paused", refused.detail()) : refused;
    }
  }

  private Run ready(RunId id, SandboxOrder order) throws IOException, InterruptedException {
    Run run = runs.await(id, QUEUE, now -> now.state() != RunState.queued);
    if (run.state() != RunState.queued && !run.hasEnded()) {
      if (order.pauses()) {
        requirePersistent(run);
      }
      if (order.offline() && run.terms().getEgress().getReachable()) {
        throw Refusals.of("allowInternetAccess: false", "the policy gives this sandbox a network");
      }
      run = runs.await(id, PREPARATION, RunControl::isUnderWay);
    }
    if (run.hasEnded()) {
      Failure why = run.failure().orElse(new Failure("run_ended", "it is " + run.state()));
      throw new Problem(
          FORBIDDEN.contains(why.getCause()) ? 403 : 422,
          why.getCause(),
          "run " + id + " gave no sandbox: " + why.getMessage());
    }
    if (!RunControl.isUnderWay(run)) {
      throw Problem.unavailable("run " + id + " was still " + run.state() + ", and is cancelled");
    }
    return run;
  }

  private void giveVariables(Run run, Map<String, String> variables, Caller caller)
      throws IOException, InterruptedException {
    if (!variables.isEmpty()) {
      keys.hold(run.id(), Keys.inVariables(variables));
      nodes.send(run, "variables", CommandInputs.of(variables, "").bytes());
      control.ensure(
          run,
          caller,
          new VariablesSet(List.copyOf(variables.keySet())),
          now -> !now.keeping().variables().isEmpty());
    }
  }

  private static void requirePersistent(Run run) {
    if (!run.terms().getWorkspace().getPersistent()) {
      throw Problem.forbidden("pause needs a policy with 'workspace.mode: persistent'");
    }
  }
}
