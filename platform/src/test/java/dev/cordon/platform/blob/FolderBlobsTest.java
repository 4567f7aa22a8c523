package dev.cordon.platform.blob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderBlobsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"evidencE", "evidenc", "evidence!", ""})
  void aBlobWhoseBytesChangedCannotBeRead(String damaged) throws IOException {
    Blobs blobs = new FolderBlobs(folder);
    BlobRef blob = blobs.put("evidence".getBytes(UTF_8));
    assertThat(blobs.read(blob)).asString(UTF_8).isEqualTo("evidence");

    Files.writeString(files().get(0), damaged);

    assertThatThrownBy(() -> blobs.read(blob)).isInstanceOf(DamagedBlob.class);
  }

  @Test
  void aWriteThatFailsLeavesNothing() throws IOException {
    Blobs blobs = new FolderBlobs(folder);

    assertThatThrownBy(
            () ->
                blobs.put(
                    out -> {
                      out.write(new byte[100_000]);
                      throw new IOException("half way");
                    }))
        .hasMessage("half way");
    assertThat(files()).isEmpty();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
