package dev.cordon.executor.command;

import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.Signal;
import dev.cordon.executor.sandbox.TerminalSize;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.RemnantsEnded;
import dev.cordon.schemas.avro.ServiceReady;
import dev.cordon.schemas.avro.SignalName;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** One command in its sandbox, until the last of its processes is gone and that is on the log. */
public final class Execution {
  /** How long after its shell a command's last output may take, before it counts as lingering. */
  private static final Duration STRAGGLE = Duration.ofMillis(50);

  private static final Duration PORT_POLL = Duration.ofMillis(250);

  private final Run run;
  private final CommandRequested request;
  private final Recording recording;
  private final Command process;
  private final long began;
  private final CompletableFuture<Long> endedAt;
  private final Object feeding = new Object();
  private final MessageDigest input = Digest.newHash();
  private long inputBytes;
  private volatile @Nullable String killedBecause;

  Execution(Run run, CommandRequested request, Recording recording, Supplier<Command> start) {
    this.run = run;
    this.request = request;
    this.recording = recording;
    began = System.nanoTime();
    process = start.get();
    endedAt = process.outcome().thenApply(unused -> System.nanoTime());
  }

  public String id() {
    return request.getCommand();
  }

  public boolean is(Command other) {
    return process.equals(other);
  }

  public void signal(SignalName signal, String by) {
    if (signal == SignalName.KILL) {
      kill("killed by " + by);
    } else if (signal != SignalName.unknown) {
      process.signal(Signal.valueOf(signal.name()));
    }
  }

  /** Passes input on. It is counted first, so the record never holds less than was given. */
  public void feed(byte[] bytes, boolean last) throws IOException {
    synchronized (feeding) {
      synchronized (input) {
        input.update(bytes);
        inputBytes += bytes.length;
      }
      process.input().write(bytes);
      process.input().flush();
      if (last) {
        process.input().close();
      }
    }
  }

  public void resize(TerminalSize size) {
    process.resize(size);
  }

  void report(Sandbox sandbox, Proposer log) throws InterruptedException {
    await(CompletableFuture.anyOf(recording.pid(), process.outcome()));
    boolean started = recording.pid().isDone();
    if (started) {
      // The end of a short command follows its start through the gateway, and does not wait for it.
      CommandStarted start = new CommandStarted(id(), run.sandboxes(), recording.pid().join());
      Insist.on(() -> log.post(run, start));
      if (request.getKind() == CommandKind.service && becomesReady(sandbox)) {
        propose(log, new ServiceReady(id()));
      }
    }
    CommandEnded.Builder ended = describe(await(process.outcome())).setCommand(id());
    recording.attendant().ending(this);
    boolean lingers = started && !finishesWithin(STRAGGLE);
    if (started) {
      ended
          .setDurationMs(TimeUnit.NANOSECONDS.toMillis(await(endedAt) - began))
          .setOutput(recording.cut());
    }
    if (request.getStreamsInput()) {
      synchronized (input) {
        ended.setInput(new BlobRef(Digest.finish(input).toString(), inputBytes));
      }
    }
    propose(log, ended.setLingers(lingers).build());
    if (lingers) {
      String reason = describe(await(process.finished())).getReason();
      propose(log, new RemnantsEnded(id(), reason, recording.cut()));
    }
  }

  /** A service may put itself in the background, so its shell's exit with 0 is not its end. */
  private boolean becomesReady(Sandbox sandbox) {
    if (request.getPort().isEmpty()) {
      return true;
    }
    int port = request.getPort().get();
    Duration patience = Duration.ofMillis(run.terms().getLimits().getCommandTimeoutMs());
    try {
      while (!sandbox.awaitPort(port, PORT_POLL)) {
        if (process.finished().isDone()) {
          return false;
        }
        if (process.timeUsed().compareTo(patience) > 0) {
          kill("nothing listened on port " + port + " within " + Durations.format(patience));
          return false;
        }
      }
      return true;
    } catch (IOException sandboxIsGone) {
      return false;
    }
  }

  /** Ends every process of the command, and gives the reason for the record. */
  public void kill(String reason) {
    killedBecause = reason;
    process.kill();
  }

  private CommandEnded.Builder describe(Outcome outcome) {
    return Endings.of(
        outcome, Duration.ofMillis(request.getTimeoutMs()), Optional.ofNullable(killedBecause));
  }

  private void propose(Proposer log, SpecificRecord event) throws InterruptedException {
    Insist.on(() -> log.propose(run, event));
  }

  private boolean finishesWithin(Duration time) throws InterruptedException {
    try {
      process.finished().get(time.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException | ExecutionException e) {
      return false;
    }
  }

  private static <T> T await(CompletableFuture<T> future) throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("an outcome never completes exceptionally", e);
    }
  }
}
