package dev.cordon.evidence.replay;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cordon.evidence.archive.Original;
import dev.cordon.platform.log.Outputs;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.avro.Schema;

/**
 * Holds a run's output until its place in the timeline, in a temporary file that has no name.
 * Records come in series, such as one command's chunks; of two with one number, the first stands.
 */
final class Spool implements Closeable {
  private record Place(Schema writer, long start, int length) {}

  private record Series(Class<?> type, String name) {}

  private final FileChannel file;
  private final Map<Series, NavigableMap<Integer, Place>> places = new LinkedHashMap<>();

  Spool(Path scratch) throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile(scratch, "replay", null), READ, WRITE, DELETE_ON_CLOSE);
  }

  void add(Class<?> type, String series, int number, Original record) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(record.avro());
    Place place = new Place(record.schema(), file.position(), bytes.remaining());
    if (of(type, series).putIfAbsent(number, place) == null) {
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
    }
  }

  /** The series of a type that have records left, in the order in which they began. */
  List<String> series(Class<?> type) {
    return places.entrySet().stream()
        .filter(each -> each.getKey().type().equals(type) && !each.getValue().isEmpty())
        .map(each -> each.getKey().name())
        .toList();
  }

  /** Takes a series' records that are numbered below {@code end} out, in order. */
  void take(Class<?> type, String series, int end, Outputs.Visitor<Original> visitor)
      throws IOException {
    Map<Integer, Place> taken = of(type, series).headMap(end);
    for (Place place : taken.values()) {
      ByteBuffer bytes = ByteBuffer.allocate(place.length());
      while (bytes.hasRemaining()) {
        if (file.read(bytes, place.start() + bytes.position()) < 0) {
          throw new EOFException("the temporary file was cut short");
        }
      }
      visitor.visit(new Original(place.writer(), bytes.array()));
    }
    taken.clear();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private NavigableMap<Integer, Place> of(Class<?> type, String series) {
    return places.computeIfAbsent(new Series(type, series), unused -> new TreeMap<>());
  }
}
