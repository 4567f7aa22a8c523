package dev.cordon.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Exec;
import dev.cordon.executor.sandbox.GateAnswer;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Hears a command that is run again for a preview. Its programs are decided anew. Its output is no
 * part of the run's, so only the end is kept, to explain a failure.
 */
public final class Witness implements CommandListener {
  private static final int KEPT_BYTES = 1500;

  /** A throwaway sandbox is given no secret, so there are only the shapes of tokens to mask. */
  private static final Masker MASKER = Masker.of(Map.of()).withTokenShapes();

  private final Run run;
  private final Preview preview;
  private final String command;
  private final Verdicts verdicts;
  private byte[] tail = new byte[0];

  public Witness(Run run, Preview preview, String command, Verdicts verdicts) {
    this.run = run;
    this.preview = preview;
    this.command = command;
    this.verdicts = verdicts;
  }

  @Override
  public synchronized void output(CommandListener.Stream stream, byte[] bytes) {
    byte[] all = ByteBuffer.allocate(tail.length + bytes.length).put(tail).put(bytes).array();
    tail = Arrays.copyOfRange(all, Math.max(0, all.length - KEPT_BYTES), all.length);
  }

  @Override
  public CompletableFuture<GateAnswer> ask(Exec exec) {
    return Recording.answerOf(
        verdicts.askIn(preview.id(), run, Optional.of(command), Recording.programOf(exec, MASKER)));
  }

  /** The end of its output on lines of its own, or nothing. */
  public synchronized String lastWords() {
    return tail.length == 0 ? "" : ":\n" + MASKER.mask(new String(tail, UTF_8)).strip();
  }
}
