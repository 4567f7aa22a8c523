package dev.cordon.executor.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.cli.Cli;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.output.Transcript;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.secret.Masking;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.Claim;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Turns what an agent's program prints into its transcript, which is that command's output. */
final class Narration extends Overhearing implements Cli.Hearer {
  private static final int MAX_LINE_BYTES = 16 << 20;
  private static final int MAX_TOOL_CHARS = 8000;
  private static final int MAX_ERROR_BYTES = 8000;

  private final Masker masker;
  private final IntSupplier events;
  private final Consumer<String> conversations;
  private final String prompt;
  private final Cli cli;
  private final Consumer<String> reader;
  private final Masking masking;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private String lastMessage = "";
  private @Nullable String gaveUp;
  private boolean hasConversation;

  Narration(
      CommandListener recording,
      Cli cli,
      String prompt,
      Masker masker,
      IntSupplier events,
      Consumer<String> conversations) {
    super(recording);
    this.cli = cli;
    this.prompt = prompt;
    this.masker = masker;
    this.events = events;
    this.conversations = conversations;
    masking = masker.begin();
    reader = cli.reader(this);
  }

  @Override
  public void started(int pid) {
    super.started(pid);
    note(Transcript.Kind.prompt, prompt);
  }

  @Override
  public synchronized void output(CommandListener.Stream stream, byte[] bytes) {
    if (stream == CommandListener.Stream.STDERR) {
      errors.write(bytes, 0, Math.min(bytes.length, MAX_ERROR_BYTES - errors.size()));
      recording.output(stream, bytes);
    } else {
      split(masking.next(bytes)); // As a stream too, since a secret may span lines.
    }
  }

  @Override
  public synchronized void note(Transcript.Kind kind, String text) {
    if (text.isBlank()) {
      return;
    }
    String masked = masker.mask(text);
    if (kind == Transcript.Kind.message) {
      // An unknown CLI's messages are lines, so its account may be any of the last.
      String all = cli.hasHook() ? masked : lastMessage + masked + "\n";
      lastMessage = all.substring(Math.max(0, all.length() - Claims.MAX_CHARS));
    }
    write(kind, Optional.empty(), Excerpt.of(masked, Claims.MAX_CHARS));
  }

  @Override
  public synchronized void tool(Transcript.Kind kind, String tool, String text) {
    write(
        kind,
        Optional.of(Excerpt.of(masker.mask(tool), 200)),
        Excerpt.of(masker.mask(text), MAX_TOOL_CHARS));
  }

  @Override
  public synchronized void conversation(String id) {
    if (!hasConversation && id.matches("\\w[\\w-]{0,99}")) {
      hasConversation = true;
      conversations.accept(id);
    }
  }

  @Override
  public synchronized void failed(String why) {
    gaveUp = masker.mask(why);
  }

  /** Takes a last line that has no end. */
  synchronized void finish() {
    split(masking.last(new byte[0]));
    split(new byte[] {'\n'});
  }

  synchronized Optional<Claim> claim() {
    return Claims.of(lastMessage);
  }

  synchronized boolean gaveUp() {
    return gaveUp != null;
  }

  /** What the program said of its own failure, if anything. */
  synchronized String lastWords() {
    return gaveUp != null
        ? gaveUp
        : masker
            .mask(List.of(errors.toString(UTF_8)), errors.size() == MAX_ERROR_BYTES)
            .get(0)
            .strip();
  }

  private void split(byte[] bytes) {
    for (byte next : bytes) {
      if (next == '\n') {
        reader.accept(line.toString(UTF_8));
        line.reset();
      } else if (line.size() < MAX_LINE_BYTES) {
        line.write(next);
      }
    }
  }

  private void write(Transcript.Kind kind, Optional<String> tool, String text) {
    String json =
        Json.MAPPER.writeValueAsString(Transcript.Line.of(events.getAsInt(), kind, tool, text));
    recording.output(CommandListener.Stream.STDOUT, (json + "\n").getBytes(UTF_8));
  }
}
