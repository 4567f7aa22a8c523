package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Endpoint;
import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.channel.Message;
import dev.cordon.executor.channel.Outflow;
import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.channel.Window;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Signal;
import dev.cordon.executor.sandbox.TerminalSize;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One command, as the executor follows it. It keeps the clock itself, and trusts no guest to. */
final class GuestCommand implements Command, Endpoint {
  private static final int SIGKILL = 9;
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(30);
  private static final List<Protection> WATCHED_LIMITS =
      List.of(Protection.MEMORY, Protection.PROCESSES, Protection.CPU);

  private enum Phase {
    REQUESTED,
    RUNNING,
    EXITED,
    FINISHED
  }

  private final Channel channel;
  private final int id;
  private final CommandListener listener;
  private final Referee referee;
  private final IntFunction<Outcome> judge;
  private final Mailbox mailbox = new Mailbox(this::listenerFailed);
  private final Countdown countdown;
  private final GateReports gate;
  private final Outflow input;
  private final Window stdout;
  private final Window stderr;
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
  private final CompletableFuture<Outcome> finished = new CompletableFuture<>();

  private Phase phase = Phase.REQUESTED;
  private OptionalInt pid = OptionalInt.empty();

  /** Why it is being killed, once it is. */
  private @Nullable Outcome ending;

  private @Nullable Future<?> deadline;

  /** Set once the listener has thrown. Only the mailbox's calls touch it. */
  private @Nullable Outcome unrecorded;

  GuestCommand(Channel channel, Duration timeout, CommandListener listener, Referee referee) {
    this.channel = channel;
    this.listener = listener;
    this.referee = referee;
    id = channel.nextId();
    judge = referee.observe();
    countdown = new Countdown(timeout, this::timeOut);
    gate = new GateReports(channel, id, listener, mailbox, countdown);
    input = new Outflow(channel, id);
    stdout = new Window(channel, id);
    stderr = new Window(channel, id + 1);
  }

  synchronized void start(Launch launch) {
    if (!launch.hasInput()) {
      input.fail("the command's input is not streamed");
    }
    try {
      Frame request = launch.frame(id);
      countdown.release();
      channel.attach(id, this);
      channel.attach(id + 1, this);
      channel.send(request);
    } catch (IllegalArgumentException e) {
      finish(new Outcome.NotStarted(String.valueOf(e.getMessage())));
    }
  }

  /** Ends a command that was never sent to the guest. */
  synchronized void refuse(String reason) {
    finish(new Outcome.NotStarted(reason));
  }

  @Override
  public synchronized OptionalInt pid() {
    return pid;
  }

  @Override
  public CompletableFuture<Outcome> outcome() {
    return outcome.copy();
  }

  @Override
  public CompletableFuture<Outcome> finished() {
    return finished.copy();
  }

  @Override
  public Runnable pauseTimeout() {
    countdown.hold();
    return countdown::release;
  }

  @Override
  public Duration timeUsed() {
    return countdown.used();
  }

  @Override
  public OutputStream input() {
    return input;
  }

  @Override
  public void kill() {
    end(new Outcome.Killed("it was killed on request"));
  }

  @Override
  public void signal(Signal signal) {
    channel.send(new Frame(FrameType.SIGNAL, id).number(signal.number()));
  }

  @Override
  public void resize(TerminalSize size) {
    channel.send(new Frame(FrameType.RESIZE, id).number(size.columns()).number(size.rows()));
  }

  /** Kills it. The first reason stands, and is given once no process is left. */
  synchronized void end(Outcome reason) {
    if (phase == Phase.FINISHED || ending != null) {
      return;
    }
    ending = reason;
    channel.send(new Frame(FrameType.SIGNAL, id).number(SIGKILL));
    deadline = Threads.after(TIME_TO_DIE, () -> channel.close("a command could not be killed"));
  }

  @Override
  public synchronized void receive(Message message) throws ProtocolException {
    FrameType type = message.type();
    if (phase == Phase.FINISHED) {
      return;
    }
    boolean opening = type == FrameType.STARTED || type == FrameType.FAILED;
    if (type != FrameType.OVER_LIMIT && opening != (phase == Phase.REQUESTED)) {
      throw message.unexpected();
    }
    switch (type) {
      case STARTED -> started(message.number(1, Integer.MAX_VALUE));
      case FAILED -> {
        message.number();
        finish(new Outcome.NotStarted(message.text()));
      }
      case DATA -> output(message);
      case CREDIT -> input.grant(message);
      case CLOSE -> input.fail("the command closed its input");
      case OVER_LIMIT -> end(referee.over(WATCHED_LIMITS.get(message.number(1, 3) - 1)));
      case ASK, WITHDRAWN, EXECS, READS -> {
        if (!gate.receive(message)) {
          end(
              new Outcome.Killed(
                  "it started programs or read files faster than could be recorded"));
        }
      }
      case EXITED -> exited(message);
      case FINISHED -> {
        if (phase != Phase.EXITED) {
          throw message.unexpected();
        }
        finish(ending);
      }
      default -> throw message.unexpected();
    }
  }

  @Override
  public synchronized void disconnected(String reason) {
    input.fail("the sandbox is gone: " + reason);
    countdown.stop();
  }

  /** Ends it without the guest's word, once the whole sandbox has gone. */
  synchronized void abandon(Outcome reason) {
    if (phase != Phase.FINISHED) {
      finish(ending == null ? reason : ending);
    }
  }

  private void started(int shell) {
    phase = Phase.RUNNING;
    pid = OptionalInt.of(shell);
    mailbox.post(() -> listener.started(shell));
  }

  private void output(Message message) throws ProtocolException {
    boolean standard = message.id() == id;
    Window window = standard ? stdout : stderr;
    window.received(message.size());
    mailbox.post(
        () -> {
          listener.output(
              standard ? CommandListener.Stream.STDOUT : CommandListener.Stream.STDERR,
              message.bytes());
          window.consumed(message.size());
        });
  }

  private void exited(Message message) throws ProtocolException {
    if (phase != Phase.RUNNING) {
      throw message.unexpected();
    }
    int code = message.number(0, 255);
    phase = Phase.EXITED;
    countdown.stop();
    if (ending == null) {
      mailbox.post(
          () -> {
            if (unrecorded == null) {
              outcome.complete(judge.apply(code));
            }
          });
    }
  }

  /** With no reason, the shell's own outcome stands for the whole command. */
  private void finish(@Nullable Outcome reason) {
    phase = Phase.FINISHED;
    countdown.stop();
    gate.withdrawAll();
    input.fail("the command has ended");
    channel.detach(id);
    channel.detach(id + 1);
    if (deadline != null) {
      deadline.cancel(false);
    }
    mailbox.post(
        () -> {
          Outcome last = reason != null ? reason : unrecorded != null ? unrecorded : outcome.join();
          outcome.complete(last);
          finished.complete(last);
        });
  }

  private synchronized void timeOut() {
    if (phase == Phase.REQUESTED || phase == Phase.RUNNING) {
      end(new Outcome.TimedOut());
    }
  }

  /** What the listener missed is missing from the record, so the command may not pass as whole. */
  private void listenerFailed(Throwable failure) {
    Outcome killed = new Outcome.Killed("what it did could not be recorded: " + failure);
    end(killed);
    unrecorded = killed;
  }
}
