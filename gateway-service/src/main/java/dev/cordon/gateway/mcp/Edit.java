package dev.cordon.gateway.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.http.Problem;
import java.util.regex.Pattern;

/** Replaces text in a file, and leaves each of its other bytes as it is, whatever its encoding. */
final class Edit {
  static final int MAX_BYTES = 8 * 1024 * 1024;

  /** The time of a search can grow with the product of the two lengths, so one is kept short. */
  private static final int MAX_OLD_BYTES = 64 * 1024;

  private static final Pattern BARE_NEWLINE = Pattern.compile("(?<!\r)\n");

  private Edit() {}

  static byte[] apply(byte[] file, byte[] oldText, byte[] newText, boolean everywhere) {
    if (oldText.length == 0 || oldText.length > MAX_OLD_BYTES) {
      throw Problem.badInput(
          "'old_text' takes 1 to " + MAX_OLD_BYTES + " bytes; for a whole file, use write_file");
    }
    // In this encoding each byte is one character.
    String content = new String(file, ISO_8859_1);
    String from = new String(oldText, ISO_8859_1);
    String to = new String(newText, ISO_8859_1);
    if (content.contains("\r\n") && !BARE_NEWLINE.matcher(content).find()) {
      // Models seldom copy a carriage return.
      from = BARE_NEWLINE.matcher(from).replaceAll("\r\n");
      to = BARE_NEWLINE.matcher(to).replaceAll("\r\n");
    }
    Pattern sought = Pattern.compile(from, Pattern.LITERAL);
    long count = sought.matcher(content).results().count();
    if (count == 0) {
      throw Problem.conflict("'old_text' is not in the file; read it again, and copy it exactly");
    }
    if (!everywhere && content.indexOf(from, content.indexOf(from) + 1) >= 0) {
      throw Problem.conflict(
          "'old_text' is in the file more than once; include more lines, or pass replace_all");
    }
    if (file.length + count * (to.length() - from.length()) > MAX_BYTES) {
      throw Problem.badInput("the file would be over the limit of " + MAX_BYTES + " bytes");
    }
    return content.replace(from, to).getBytes(ISO_8859_1);
  }
}
