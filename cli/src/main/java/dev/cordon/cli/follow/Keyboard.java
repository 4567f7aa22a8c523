package dev.cordon.cli.follow;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what is typed, and ties each line to the question that was on the screen at the time. */
final class Keyboard {
  private final InputStream in;
  private final Consumer<Typed> listener;
  private volatile String question = "";
  private boolean started;

  /** A line in answer to an approval; none at the end of input. */
  record Typed(String approval, @Nullable String line) {}

  Keyboard(InputStream in, Consumer<Typed> listener) {
    this.in = in;
    this.listener = listener;
  }

  /** Takes what is typed from now on as an answer to this approval. Earlier typing is dropped. */
  void listenFor(String approval) throws IOException {
    question = approval;
    if (!started) {
      started = true;
      while (in.available() > 0) {
        in.readNBytes(in.available());
      }
      Thread reader = new Thread(this::read, "keyboard");
      reader.setDaemon(true);
      reader.start();
    }
  }

  private void read() {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    String line;
    do {
      try {
        line = lines.readLine();
      } catch (IOException terminalHasGone) {
        line = null;
      }
      listener.accept(new Typed(question, line));
    } while (line != null);
  }
}
