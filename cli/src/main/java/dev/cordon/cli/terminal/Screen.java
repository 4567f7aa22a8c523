package dev.cordon.cli.terminal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * An output stream for people. All text that is given to it is inert, and UTF-8 but on a console of
 * Windows.
 */
public final class Screen {
  private static final String LABEL_SPACE = " ".repeat(10);

  private final OutputStream stream;
  private final Charset charset;
  private final boolean terminal;
  private final boolean colour;
  private boolean midLine;
  private boolean raw;
  private long writes;

  /** Nobody reads the stream any more, as after {@code | head}. */
  public static final class Closed extends RuntimeException {
    Closed(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  public Screen(OutputStream stream, boolean terminal, boolean colour) {
    this(stream, StandardCharsets.UTF_8, terminal, colour);
  }

  Screen(OutputStream stream, Charset charset, boolean terminal, boolean colour) {
    this.stream = stream;
    this.charset = charset;
    this.terminal = terminal;
    this.colour = colour;
  }

  public boolean isTerminal() {
    return terminal;
  }

  /** Adds to the current line. */
  public synchronized Screen add(Style style, String text) {
    if (!text.isEmpty()) {
      String inert = Inert.line(text);
      write(
          colour && style != Style.PLAIN ? "\033[" + style.code + "m" + inert + "\033[0m" : inert);
      midLine = true;
    }
    return this;
  }

  public Screen add(String text) {
    return add(Style.PLAIN, text);
  }

  /** Ends the current line, even an empty one. */
  public synchronized Screen end() {
    write(raw ? "\r\n" : "\n");
    midLine = false;
    return this;
  }

  /** Moves to the start of a line, unless it is there. */
  public synchronized Screen fresh() {
    return midLine ? end() : this;
  }

  /** The user pressed Enter, and the terminal has ended the line. */
  public synchronized void entered() {
    midLine = false;
    writes++;
  }

  public Screen line(Style style, String text) {
    return fresh().add(style, text).end();
  }

  public Screen line(String text) {
    return line(Style.PLAIN, text);
  }

  /** Starts a line with a label in the left margin. */
  public Screen label(String label) {
    int gap = Math.max(1, LABEL_SPACE.length() - label.length());
    return fresh().add(Style.QUIET, label).add(LABEL_SPACE.substring(0, gap));
  }

  /** Text beside a label. Its later lines are marked, so that none can pass for one of ours. */
  public Screen row(String label, Style style, String text) {
    String[] lines = text.split("\n", -1);
    int count = lines.length > 1 && text.endsWith("\n") ? lines.length - 1 : lines.length;
    label(label).add(style, lines[0]).end();
    for (int i = 1; i < count; i++) {
      label("").add(Style.QUIET, "> ").add(style, lines[i]).end();
    }
    return this;
  }

  public Screen row(String label, String text) {
    return row(label, Style.PLAIN, text);
  }

  /** Exact bytes, for a file or another program. They never go to a terminal. */
  public synchronized void exact(byte[] bytes, int length) {
    if (terminal) {
      throw new IllegalStateException("exact bytes are not for a terminal");
    }
    write(bytes, length);
  }

  /** Bytes as they are, escapes too. Only for a terminal that the user has handed to a command. */
  public synchronized void passThrough(byte[] bytes) {
    write(bytes, bytes.length);
  }

  /** A terminal in raw mode does not go back to the margin at the end of a line. */
  synchronized void setRaw(boolean isRaw) {
    raw = isRaw;
  }

  /** Changes whenever something is written, so a writer can tell if it was interrupted. */
  public synchronized long mark() {
    return writes;
  }

  public synchronized void flush() {
    try {
      stream.flush();
    } catch (IOException e) {
      throw new Closed(e);
    }
  }

  private void write(String text) {
    byte[] bytes = text.getBytes(charset);
    write(bytes, bytes.length);
  }

  private void write(byte[] bytes, int length) {
    try {
      stream.write(bytes, 0, length);
      writes++;
    } catch (IOException e) {
      throw new Closed(e);
    }
  }
}
