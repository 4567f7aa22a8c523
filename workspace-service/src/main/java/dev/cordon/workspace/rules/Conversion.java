package dev.cordon.workspace.rules;

/**
 * How a file's bytes differ between the repository and the disk.
 *
 * @param text when line ends are stored as LF
 * @param crlf whether such a file has CRLF on disk
 * @param lfs whether the repository holds a pointer in the file's place
 */
public record Conversion(Text text, boolean crlf, boolean lfs) {
  /** The {@code text} attribute. */
  public enum Text {
    NEVER,
    IF_TEXT,
    ALWAYS
  }

  /** Whether the line ends of such content are converted. */
  public boolean converts(LineEnds content) {
    return text == Text.ALWAYS || (text == Text.IF_TEXT && !content.binary());
  }
}
