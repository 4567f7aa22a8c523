package dev.cordon.executor.packages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.executor.wire.Pieces;

/** Replaces one ASCII text by another in a stream, wherever the pieces are cut. */
final class Replacement implements Pieces.Filter {
  private final String from;
  private final String to;
  private String held = "";

  Replacement(String from, String to) {
    this.from = from;
    this.to = to;
  }

  @Override
  public byte[] apply(byte[] piece, boolean last) {
    String text = held + new String(piece, ISO_8859_1);
    StringBuilder out = new StringBuilder(text.length());
    int done = 0;
    for (int at; (at = text.indexOf(from, done)) >= 0; done = at + from.length()) {
      out.append(text, done, at).append(to);
    }
    int safe = last ? text.length() : Math.max(done, text.length() - from.length() + 1);
    held = text.substring(safe);
    return out.append(text, done, safe).toString().getBytes(ISO_8859_1);
  }
}
