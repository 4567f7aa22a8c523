package dev.cordon.gateway.intake;

import dev.cordon.gateway.link.NodeLink;
import dev.cordon.gateway.schedule.Requested;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Script;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Puts an external agent's command on the log, after its inputs have reached the node. */
public final class CommandIntake {
  private static final Duration PREPARATION = Duration.ofSeconds(45);

  private final Runs runs;
  private final Proposals proposals;
  private final NodeLink nodes;

  public CommandIntake(Runs runs, Proposals proposals, NodeLink nodes) {
    this.runs = runs;
    this.proposals = proposals;
    this.nodes = nodes;
  }

  /** Returns once the command is on the log, whether this call or an earlier one put it there. */
  public void submit(RunId id, CommandOrder order, Caller caller)
      throws IOException, InterruptedException {
    Entering.ifKept(runs, proposals.as(caller.name()), id);
    boolean hasInputs = !order.inputs().equals(CommandInputs.NONE);
    // The decision depends on whether the sandbox has an exec gate, so there must be one.
    Predicate<Run> canTake = run -> run.sandbox().isPresent();
    Predicate<Run> hasIt = run -> run.commands().find(order.id()).isPresent();
    Run run =
        runs.await(
            id,
            PREPARATION,
            canTake
                .or(hasIt)
                .or(
                    now ->
                        now.hasEnded()
                            ? !now.isLive()
                            : !now.isExternal()
                                || now.round().finishRequested()
                                || now.keeping().isPausing()));
    if (run.commands().find(order.id()).isEmpty()) {
      if (!run.keeping().isEntered()) {
        requireDriven(run);
      }
      if (!canTake.test(run)) {
        throw Problem.unavailable("run " + id + " is still " + run.state() + "; try again");
      }
      CommandRequested request = request(run, order).build();
      if (hasInputs) {
        nodes.sendInputs(run, order.inputs());
      }
      if (proposals.as(caller.name()).propose(run, request) instanceof Outcome.Refused refused
          && runs.find(id).flatMap(now -> now.commands().find(order.id())).isEmpty()) {
        throw Problem.conflict(refused.reason());
      }
    }
    Run now = runs.find(id).orElseThrow();
    CommandRequested stored = now.commands().find(order.id()).orElseThrow().request();
    if (!stored.equals(request(now, order).setGated(stored.getGated()).build())) {
      throw Problem.conflict(
          "command " + order.id() + " exists with other content; use another id");
    }
  }

  /** Refuses unless an external agent may act on the run now. */
  public static void requireDriven(Run run) {
    if (run.hasEnded()) {
      throw Problem.conflict(
          "run "
              + run.id()
              + " has ended as "
              + run.state()
              + run.failure().map(failure -> ": " + failure.getMessage()).orElse(""));
    }
    if (run.keeping().isPausing()) {
      throw Problem.conflict("run " + run.id() + " is paused; resume it first");
    }
    if (!run.isExternal()) {
      throw Problem.conflict(
          "run " + run.id() + " follows its task; only 'agent: external' is driven from outside");
    }
    if (run.round().finishRequested()) {
      throw Problem.conflict("run " + run.id() + " has been told to finish, and is " + run.state());
    }
  }

  private static CommandRequested.Builder request(Run run, CommandOrder order) {
    Duration limit = Duration.ofMillis(run.terms().getLimits().getCommandTimeoutMs());
    Duration timeout = order.timeout().orElse(order.background() ? Duration.ZERO : limit);
    if (!order.background() && timeout.compareTo(limit) > 0) {
      throw Problem.badInput(
          "'timeout' is over the policy's limits.command_timeout of " + Durations.format(limit));
    }
    Set<String> names = new HashSet<>(run.keeping().variables());
    names.addAll(order.inputs().env().keySet());
    CommandRequested.Builder request =
        Requested.command(
                run, new Script.Step(order.id(), CommandKind.command, order.text()), names)
            .setCwd(order.cwd().value())
            .setBackground(order.background())
            .setStreamsInput(order.streamsInput())
            .setTerminal(order.terminal().orElse(null))
            .setTimeoutMs(timeout.toMillis());
    if (!order.inputs().equals(CommandInputs.NONE)) {
      byte[] inputs = order.inputs().bytes();
      request.setInputs(new BlobRef(Digest.of(inputs).toString(), (long) inputs.length));
    }
    return request;
  }
}
