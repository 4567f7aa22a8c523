package dev.cordon.platform.document;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Tells a document's encoding as YAML does: by a byte order mark, or by where the zeros are. */
final class Encodings {
  private static final int ANY = -1;

  private Encodings() {}

  static String decode(String name, byte[] bytes) {
    Charset charset = detect(bytes);
    CharBuffer chars = CharBuffer.allocate(bytes.length);
    boolean malformed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), chars, true).isError();
    String text = chars.flip().toString();
    if (malformed) {
      throw new InputError(
          name,
          lineAt(text, text.length()),
          "this line is not valid " + charset.name() + "; save the file as UTF-8");
    }
    int start = 0;
    while (start < text.length() && text.charAt(start) == '\uFEFF') {
      start++;
    }
    return text.substring(start);
  }

  static int lineAt(String text, int index) {
    return (int) (text.substring(0, index) + ".").lines().count();
  }

  private static Charset detect(byte[] bytes) {
    if (starts(bytes, 0, 0, 0xFE, 0xFF) || starts(bytes, 0, 0, 0, ANY)) {
      return Charset.forName("UTF-32BE");
    }
    if (starts(bytes, 0xFF, 0xFE, 0, 0) || starts(bytes, ANY, 0, 0, 0)) {
      return Charset.forName("UTF-32LE");
    }
    if (starts(bytes, 0xFE, 0xFF) || starts(bytes, 0, ANY)) {
      return StandardCharsets.UTF_16BE;
    }
    if (starts(bytes, 0xFF, 0xFE) || starts(bytes, ANY, 0)) {
      return StandardCharsets.UTF_16LE;
    }
    return StandardCharsets.UTF_8;
  }

  private static boolean starts(byte[] bytes, int... pattern) {
    for (int i = 0; i < pattern.length; i++) {
      if (i == bytes.length || (pattern[i] != ANY && pattern[i] != (bytes[i] & 0xFF))) {
        return false;
      }
    }
    return true;
  }
}
