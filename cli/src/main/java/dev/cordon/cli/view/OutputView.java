package dev.cordon.cli.view;

import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.TextStream;

/** One output stream of one command, shown as it arrives, without waiting for a line's end. */
public final class OutputView {
  private final Screen screen;
  private final boolean inMargin;
  private final TextStream text = new TextStream();
  private long leftOpenAt = -1;
  private boolean heldReturn;

  /** With {@code inMargin}, each line starts with a bar, so that none can pass for one of ours. */
  public OutputView(Screen screen, boolean inMargin) {
    this.screen = screen;
    this.inMargin = inMargin;
  }

  public void add(byte[] bytes) {
    show(text.add(bytes));
  }

  public void finish() {
    show(text.finish());
    if (leftOpenAt == screen.mark()) {
      screen.end();
    }
  }

  /** A carriage return starts a new line, where on a terminal it would overwrite the last. */
  private void show(String piece) {
    int start = 0;
    for (int i = 0; i < piece.length(); i++) {
      char c = piece.charAt(i);
      if (c == '\n' || c == '\r') {
        if (!heldReturn) {
          write(piece.substring(start, i)).end();
        }
        start = i + 1;
      }
      heldReturn = c == '\r';
    }
    if (start < piece.length()) {
      leftOpenAt = write(piece.substring(start)).mark();
    }
  }

  private Screen write(String part) {
    if (leftOpenAt != screen.mark()) {
      screen.fresh();
      if (inMargin) {
        screen.label("").add(Style.QUIET, "| ");
      }
    }
    return screen.add(part);
  }
}
