package dev.cordon.executor.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;

/** A stream made of pieces, each handed on as soon as it has come. */
public final class Pieces extends InputStream {
  /** Gives the next piece, which may be empty; none at the end. */
  @FunctionalInterface
  public interface Source {
    Optional<byte[]> next() throws IOException;
  }

  /** Changes a stream piece by piece. */
  @FunctionalInterface
  public interface Filter {
    byte[] apply(byte[] piece, boolean last) throws IOException;
  }

  private final Source source;
  private final Closeable origin;
  private ByteBuffer piece = ByteBuffer.allocate(0);
  private boolean ended;

  Pieces(Source source) {
    this(source, () -> {});
  }

  private Pieces(Source source, Closeable origin) {
    this.source = source;
    this.origin = origin;
  }

  public static InputStream filter(InputStream in, Filter filter) {
    byte[] buffer = new byte[1 << 16];
    AtomicBoolean done = new AtomicBoolean();
    return new Pieces(
        () -> {
          if (done.get()) {
            return Optional.empty();
          }
          int count = in.read(buffer);
          done.set(count < 0);
          return Optional.of(filter.apply(Arrays.copyOf(buffer, Math.max(count, 0)), count < 0));
        },
        in);
  }

  /** The same stream, whose pieces' sizes are told as they pass. */
  public static InputStream counted(InputStream in, IntConsumer sizes) {
    return filter(
        in,
        (piece, last) -> {
          sizes.accept(piece.length);
          return piece;
        });
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (!piece.hasRemaining() && !ended && length > 0) {
      Optional<byte[]> next = source.next();
      ended = next.isEmpty();
      next.ifPresent(bytes -> piece = ByteBuffer.wrap(bytes));
    }
    int count = Math.min(length, piece.remaining());
    piece.get(into, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public void close() throws IOException {
    origin.close();
  }
}
