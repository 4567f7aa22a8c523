package dev.cordon.executor.command;

import dev.cordon.platform.output.OutputDigest;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.OutputSummary;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Keeps a command's output within a limit. The head goes out at each flush; what follows is held,
 * only its last part, and goes out at the end. Memory stays flat however much is written.
 */
final class OutputRecorder {
  private static final int CHUNK_BYTES = 64 * 1024;

  /** The tail is held in memory, so past this size a larger limit goes to the head. */
  private static final long MAX_TAIL_BYTES = 4 * 1024 * 1024;

  /** A bound on head and tail each, against output that comes a byte at a time. */
  private static final int MAX_PIECES = 50_000;

  /** Takes the chunks that are kept, in order. */
  @FunctionalInterface
  interface Sink {
    void send(OutputChunk chunk) throws InterruptedException;
  }

  private record Piece(OutputStreamName stream, ByteBuffer bytes) {}

  private final String command;
  private final int firstSequence;
  private final Sink sink;
  private final long tailLimit;
  private final OutputDigest digest = new OutputDigest();
  private final Deque<Piece> tail = new ArrayDeque<>();
  private final Map<OutputStreamName, Long> written = new HashMap<>();
  private final Map<OutputStreamName, Long> skipped = new TreeMap<>();
  private final ByteArrayOutputStream gathered = new ByteArrayOutputStream();
  private OutputStreamName gatheredFrom = OutputStreamName.stdout;
  private long headRoom;
  private long tailBytes;

  OutputRecorder(String command, int firstSequence, long limit, Sink sink) {
    this.command = command;
    this.firstSequence = firstSequence;
    this.sink = sink;
    this.tailLimit = Math.min(limit / 2, MAX_TAIL_BYTES);
    this.headRoom = limit - tailLimit;
  }

  void write(OutputStreamName stream, byte[] bytes) throws InterruptedException {
    written.merge(stream, (long) bytes.length, Long::sum);
    int done = 0;
    while (done < bytes.length && headRoom > 0 && digest.chunks() < MAX_PIECES) {
      if (stream != gatheredFrom || gathered.size() == CHUNK_BYTES) {
        flush();
      }
      int space = CHUNK_BYTES - gathered.size();
      int length = (int) Math.min(headRoom, Math.min(space, bytes.length - done));
      gatheredFrom = stream;
      gathered.write(bytes, done, length);
      done += length;
      headRoom -= length;
    }
    if (done < bytes.length) {
      hold(new Piece(stream, ByteBuffer.wrap(bytes, done, bytes.length - done)));
    }
  }

  boolean hasGathered() {
    return gathered.size() > 0;
  }

  /** Sends what has come of the head, as one chunk. */
  void flush() throws InterruptedException {
    if (hasGathered()) {
      ByteBuffer chunk = ByteBuffer.wrap(gathered.toByteArray());
      gathered.reset();
      send(gatheredFrom, 0, chunk);
    }
  }

  /** Sends the tail, and sums up. */
  OutputSummary finish() throws InterruptedException {
    flush();
    for (Map.Entry<OutputStreamName, Long> gap : skipped.entrySet()) {
      send(gap.getKey(), gap.getValue(), ByteBuffer.allocate(0));
    }
    while (!tail.isEmpty()) {
      OutputStreamName stream = tail.getFirst().stream();
      ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
      while (chunk.hasRemaining() && !tail.isEmpty() && tail.getFirst().stream() == stream) {
        chunk.put(take(chunk.remaining()));
      }
      send(stream, 0, chunk.flip());
    }
    return OutputSummary.newBuilder()
        .setStdoutBytes(written.getOrDefault(OutputStreamName.stdout, 0L))
        .setStderrBytes(written.getOrDefault(OutputStreamName.stderr, 0L))
        .setTruncated(!skipped.isEmpty())
        .setChunks(firstSequence + digest.chunks())
        .setDigest(digest.finish().toString())
        .build();
  }

  private void hold(Piece piece) {
    tail.addLast(piece);
    tailBytes += piece.bytes().remaining();
    while (tailBytes > tailLimit || tail.size() > MAX_PIECES) {
      OutputStreamName stream = tail.getFirst().stream();
      long excess = tail.size() > MAX_PIECES ? Integer.MAX_VALUE : tailBytes - tailLimit;
      skipped.merge(stream, (long) take((int) excess).remaining(), Long::sum);
    }
  }

  /** Removes up to {@code most} bytes of the oldest piece. */
  private ByteBuffer take(int most) {
    ByteBuffer oldest = tail.getFirst().bytes();
    ByteBuffer taken = oldest.slice(oldest.position(), Math.min(most, oldest.remaining()));
    oldest.position(oldest.position() + taken.remaining());
    tailBytes -= taken.remaining();
    if (!oldest.hasRemaining()) {
      tail.removeFirst();
    }
    return taken;
  }

  private void send(OutputStreamName stream, long gap, ByteBuffer data)
      throws InterruptedException {
    OutputChunk chunk =
        new OutputChunk(command, firstSequence + digest.chunks(), stream, gap, data);
    digest.add(chunk);
    sink.send(chunk);
  }
}
