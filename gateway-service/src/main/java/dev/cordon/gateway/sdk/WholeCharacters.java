package dev.cordon.gateway.sdk;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Passes on a stream in pieces that split no character, for SDKs that decode each piece alone. */
final class WholeCharacters {
  private static final int LONGEST = 4;

  private byte[] held = new byte[0];

  /** What was held and these bytes, less the start of a UTF-8 character at their end. */
  byte[] next(byte[] more) {
    byte[] all = ByteBuffer.allocate(held.length + more.length).put(held).put(more).array();
    int whole = all.length;
    for (int back = 1; back < LONGEST && back <= all.length; back++) {
      // A character's first byte starts with as many ones as it has bytes, and any other with one.
      int ones = Integer.numberOfLeadingZeros(~(all[all.length - back] << 24));
      if (ones != 1) {
        whole -= ones > back && ones <= LONGEST ? back : 0;
        break;
      }
    }
    held = Arrays.copyOfRange(all, whole, all.length);
    return Arrays.copyOf(all, whole);
  }

  byte[] rest() {
    byte[] rest = held;
    held = new byte[0];
    return rest;
  }
}
