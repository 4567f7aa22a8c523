package dev.cordon.platform.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.log.Outputs;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.run.RunId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** A command's two streams as text. Chunks are joined before decoding, so no character is split. */
public record OutputText(String stdout, String stderr, long stdoutBytes, long stderrBytes) {
  /** Reads what is stored of a command's output, and keeps the last {@code limit} bytes of each. */
  public static OutputText read(Outputs outputs, RunId run, String command, int limit)
      throws IOException {
    Tail stdout = new Tail(limit);
    Tail stderr = new Tail(limit);
    outputs.forEach(
        run,
        command,
        0,
        chunk -> (chunk.getStream() == OutputStreamName.stdout ? stdout : stderr).add(chunk));
    return new OutputText(stdout.text(), stderr.text(), stdout.written, stderr.written);
  }

  private static final class Tail {
    private final int limit;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private boolean cut;
    private long written;

    Tail(int limit) {
      this.limit = limit;
    }

    void add(OutputChunk chunk) {
      if (chunk.getSkipped() > 0) {
        kept.writeBytes(("\n[" + chunk.getSkipped() + " bytes left out]\n").getBytes(UTF_8));
      }
      kept.writeBytes(AvroBytes.of(chunk.getData()));
      written += chunk.getSkipped() + chunk.getData().remaining();
      if (kept.size() > 2L * limit) {
        trim();
      }
    }

    String text() {
      trim();
      byte[] bytes = kept.toByteArray();
      int start = 0;
      while (cut && start < Math.min(3, bytes.length) && (bytes[start] & 0xc0) == 0x80) {
        start++; // The rest of a character whose first byte was cut off.
      }
      return new String(bytes, start, bytes.length - start, UTF_8);
    }

    private void trim() {
      if (kept.size() > limit) {
        byte[] bytes = kept.toByteArray();
        kept.reset();
        kept.write(bytes, bytes.length - limit, limit);
        cut = true;
      }
    }
  }
}
