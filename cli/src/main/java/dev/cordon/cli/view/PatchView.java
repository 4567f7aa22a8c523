package dev.cordon.cli.view;

import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.TextStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A patch: exact for a file or a pipe, and inert, with colour, for a terminal. */
public final class PatchView {
  private final Screen screen;
  private final TextStream text = new TextStream();
  private Style style = Style.PLAIN;
  private boolean atLineStart = true;
  private boolean inHunk;
  private boolean inBinary;
  private final StringBuilder header = new StringBuilder();

  private PatchView(Screen screen) {
    this.screen = screen;
  }

  public static void show(Screen screen, InputStream patch) throws IOException {
    PatchView view = new PatchView(screen.fresh());
    byte[] buffer = new byte[64 * 1024];
    for (int read = patch.read(buffer); read >= 0; read = patch.read(buffer)) {
      if (screen.isTerminal()) {
        view.add(view.text.add(Arrays.copyOf(buffer, read)));
      } else {
        screen.exact(buffer, read);
      }
    }
    view.add(view.text.finish());
    screen.add(view.style, view.header.toString());
    screen.fresh();
  }

  private void add(String piece) {
    int start = 0;
    while (start < piece.length()) {
      if (atLineStart) {
        style = styleFor(piece.charAt(start));
      }
      int end = piece.indexOf('\n', start);
      atLineStart = end >= 0;
      String part = piece.substring(start, atLineStart ? end : piece.length());
      start += part.length() + 1;
      if (!inHunk) {
        header.append(part);
      } else {
        screen.add(style, part);
      }
      if (atLineStart) {
        endLine();
      }
    }
  }

  /** A line outside a hunk is short, and is held until it is known not to be binary data. */
  private void endLine() {
    String line = header.toString();
    header.setLength(0);
    inBinary &= !line.startsWith("diff --git ");
    if (line.equals("GIT binary patch")) {
      inBinary = true;
      screen.add(Style.QUIET, "binary contents, not shown").end();
    } else if (!inBinary) {
      screen.add(style, line).end();
    }
  }

  private Style styleFor(char first) {
    inHunk = (first == '@' && !inBinary) || (inHunk && first != 'd');
    if (!inHunk) {
      return Style.STRONG;
    }
    return switch (first) {
      case '@' -> Style.TYPED;
      case '+' -> Style.GOOD;
      case '-' -> Style.BAD;
      default -> Style.PLAIN;
    };
  }
}
