package dev.cordon.evidence.chain;

import dev.cordon.platform.value.Digest;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * The first four bytes of each event's SHA-256, in order. They prove nothing, as the chain's head
 * does. They are signed so that a verifier can say which event is wrong, even if every link has
 * been computed anew.
 */
public final class Marks {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  public static int of(byte[] avro) {
    return ByteBuffer.wrap(Digest.newHash().digest(avro)).getInt();
  }

  /** Reads what {@link #toString} wrote. */
  public static List<Integer> parse(String base64) {
    ByteBuffer all = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
    List<Integer> marks = new ArrayList<>();
    while (all.remaining() >= Integer.BYTES) {
      marks.add(all.getInt());
    }
    return marks;
  }

  public void add(byte[] avro) {
    bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(of(avro)).array());
  }

  @Override
  public String toString() {
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
