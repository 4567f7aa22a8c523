package dev.cordon.gateway.sdk;

import dev.cordon.gateway.files.GivenKeys;
import dev.cordon.gateway.git.GitCommands;
import dev.cordon.gateway.intake.CommandControl;
import dev.cordon.gateway.intake.CommandIntake;
import dev.cordon.gateway.intake.CommandOrder;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.secret.Keys;
import dev.cordon.schemas.avro.SignalName;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Starts the SDKs' commands, and streams them. */
public record Commands(
    Runs runs,
    Outputs outputs,
    LongPolls polls,
    CommandIntake intake,
    CommandControl control,
    GivenKeys keys,
    GitCommands git) {
  /** The sandbox with an id, which must be running. */
  public Run sandbox(String id) throws IOException {
    Optional<Run> run = RunId.isValid(id) ? runs.find(new RunId(id)) : Optional.empty();
    return run.filter(it -> SandboxView.exists(it) && !SandboxView.isPaused(it))
        .orElseThrow(() -> Endings.gone(id, run));
  }

  /** The command goes on if its reader leaves. */
  public void start(
      Run run, JsonNode message, Optional<Duration> timeout, Caller caller, Envelopes.Writer out)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    CommandOrder asked = Processes.order(run, message, timeout);
    keys.hold(run.id(), Keys.inVariables(asked.inputs().env()));
    CommandOrder order = git.before(run.id(), asked, caller);
    intake.submit(run.id(), order, caller);
    ProcessFeed feed = new ProcessFeed(runs, outputs, run.id(), order.id(), out);
    UnaryOperator<Duration> left = time -> time.minusNanos(System.nanoTime() - began);
    if (!feed.follow(polls, timeout.map(Commands::inTime).map(left))) {
      Optional<Action> held =
          Processes.actionsOf(runs.find(run.id()).orElseThrow(), order.id())
              .filter(action -> action.state() == Action.State.held)
              .findFirst();
      if (held.isPresent() || !feed.follow(polls, timeout.map(left))) {
        giveUp(run.id(), order.id(), caller);
        throw held.map(Endings::stillHeld).orElseGet(Commands::timeIsUp);
      }
    }
    feed.note(
        git.after(run.id(), order.id(), SandboxOrder.deliveryOf(run.task()), caller).orElse(""));
    feed.end();
  }

  /** Streams what a command writes from now on. */
  public void connect(Run run, JsonNode message, Optional<Duration> timeout, Envelopes.Writer out)
      throws IOException, InterruptedException {
    ProcessFeed feed =
        new ProcessFeed(runs, outputs, run.id(), Processes.selected(run, message).id(), out);
    feed.skip();
    if (!feed.follow(polls, timeout)) {
      throw timeIsUp();
    }
    feed.end();
  }

  /** Its own clock stood while it waited, and it must not go on after its program has given up. */
  private void giveUp(RunId id, String command, Caller caller)
      throws IOException, InterruptedException {
    Run run = runs.find(id).orElseThrow();
    Command late = CommandControl.find(run, command);
    if (late.isOpen()
        && (late.start().isEmpty()
            || Processes.actionsOf(run, command).anyMatch(Processes::wasHeld))) {
      control.signal(id, command, SignalName.KILL, caller);
    }
  }

  /** The SDKs stop listening at their time-out, so what they are to hear of it must come sooner. */
  private static Duration inTime(Duration timeout) {
    return timeout.minusMillis(Math.min(1000, timeout.toMillis() / 10));
  }

  private static Problem timeIsUp() {
    return new Problem(504, "timed_out", "the call's time is up");
  }
}
