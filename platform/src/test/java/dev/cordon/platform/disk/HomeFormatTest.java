package dev.cordon.platform.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.service.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeFormatTest {
  @TempDir Path home;

  @Test
  void aNewHomeIsMarked() throws IOException {
    HomeFormat.require(home);

    assertThat(home.resolve("format")).hasContent("1");
  }

  @Test
  void aNodeDoesNotStartOnANewerHomeAndLeavesItAsItIs() throws IOException {
    Path mark = Files.writeString(home.resolve("format"), "2\n");

    assertThatThrownBy(
            () ->
                Services.application("executor")
                    .run(
                        "--cordon.home=" + home,
                        "--cordon.kafka=127.0.0.1:0",
                        "--cordon.schema-registry=http://127.0.0.1:0"))
        .hasMessageContaining("has format 2");
    try (Stream<Path> files = Files.list(home)) {
      assertThat(files).containsExactly(mark);
    }
  }
}
