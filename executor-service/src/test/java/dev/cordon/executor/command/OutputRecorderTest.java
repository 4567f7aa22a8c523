package dev.cordon.executor.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.OutputSummary;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class OutputRecorderTest {
  @Test
  void linesBetweenTwoFlushesAreOneChunk() throws InterruptedException {
    List<OutputChunk> chunks = new ArrayList<>();
    OutputRecorder recorder = new OutputRecorder("c", 0, 1 << 20, chunks::add);
    for (int line = 0; line < 1000; line++) {
      recorder.write(OutputStreamName.stdout, new byte[10]);
    }

    recorder.flush();

    assertThat(chunks).map(chunk -> chunk.getData().remaining()).containsExactly(10_000);
  }

  @Property(tries = 300, seed = "1")
  void eachKeptByteIsInItsPlaceAndTheRestIsCounted(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 400_000) int limit)
      throws InterruptedException {
    Random random = new Random(seed);
    List<OutputChunk> chunks = new ArrayList<>();
    OutputRecorder recorder = new OutputRecorder("c", 0, limit, chunks::add);
    Map<OutputStreamName, ByteArrayOutputStream> written =
        Map.of(
            OutputStreamName.stdout, new ByteArrayOutputStream(),
            OutputStreamName.stderr, new ByteArrayOutputStream());
    for (int i = random.nextInt(12); i > 0; i--) {
      OutputStreamName stream =
          random.nextBoolean() ? OutputStreamName.stdout : OutputStreamName.stderr;
      byte[] bytes = new byte[random.nextInt(1 << random.nextInt(18))];
      random.nextBytes(bytes);
      written.get(stream).writeBytes(bytes);
      recorder.write(stream, bytes);
      if (random.nextBoolean()) {
        recorder.flush();
      }
    }

    OutputSummary summary = recorder.finish();

    long total = summary.getStdoutBytes() + summary.getStderrBytes();
    assertThat(summary.getTruncated()).isEqualTo(total > limit);
    assertThat(chunks.stream().mapToLong(chunk -> chunk.getData().remaining()).sum())
        .isEqualTo(Math.min(total, limit));
    assertThat(chunks)
        .map(OutputChunk::getSequence)
        .isEqualTo(IntStream.range(0, summary.getChunks()).boxed().toList());
    written.forEach(
        (stream, bytes) -> {
          ByteBuffer all = ByteBuffer.wrap(bytes.toByteArray());
          int place = 0;
          for (OutputChunk chunk : chunks) {
            if (chunk.getStream() == stream) {
              place += (int) chunk.getSkipped();
              assertThat(chunk.getData()).isEqualTo(all.slice(place, chunk.getData().remaining()));
              place += chunk.getData().remaining();
            }
          }
          assertThat(place).isEqualTo(bytes.size());
        });
  }
}
