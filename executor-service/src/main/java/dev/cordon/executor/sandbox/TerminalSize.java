package dev.cordon.executor.sandbox;

/** A terminal's size in characters. */
public record TerminalSize(int columns, int rows) {
  public TerminalSize {
    if (columns < 1 || columns > 65535 || rows < 1 || rows > 65535) {
      throw new IllegalArgumentException("a terminal has 1 to 65535 columns and rows");
    }
  }
}
