package dev.cordon.cli.terminal;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * Turns bytes that arrive in pieces into text. A character may be split between pieces, and a byte
 * that is not UTF-8 reads as {@code \xNN}.
 */
public final class TextStream {
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private ByteBuffer held = ByteBuffer.allocate(0);

  /** The text that is complete with this piece. */
  public String add(byte[] piece) {
    held = ByteBuffer.allocate(held.remaining() + piece.length).put(held).put(piece).flip();
    return decode(false);
  }

  /** What was held back in the hope of more. */
  public String finish() {
    String rest = decode(true);
    decoder.reset();
    return rest;
  }

  private String decode(boolean last) {
    CharBuffer text = CharBuffer.allocate(4 * held.remaining());
    for (CoderResult result = decoder.decode(held, text, last);
        result.isError();
        result = decoder.decode(held, text, last)) {
      for (int i = 0; i < result.length(); i++) {
        text.put("\\x").put(HexFormat.of().toHexDigits(held.get()));
      }
    }
    return text.flip().toString();
  }
}
