package dev.cordon.executor.guest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "|f 420 1 0 0 a a|../outside||",
        "|f 420 1 0 0 a a|/absolute||",
        "|f 9999 1 0 0 a a|name||",
        "|f 420 9999999999999999999 0 0 a a|name||",
        "|x 420 1 0 0 a a|name||",
        "|f 420 1 0 0 a a|cut short"
      })
  void aRecordThatNoHonestGuestPrintsIsAnError(String record) {
    assertThatThrownBy(() -> read(record)).isInstanceOf(IOException.class);
  }

  @Test
  void aTextIsBounded() {
    assertThatThrownBy(() -> read("||" + "n".repeat(5000) + "||")).hasMessageContaining("no end");
  }

  @Test
  void aTimeIsOneThatClientsCanRead() throws IOException {
    assertThat(read("|f 420 1 999999999999999999 0 a a|name||").entry().orElseThrow().modified())
        .isEqualTo("9999-12-31T23:59:59Z");
  }

  private static EntryReader.Item read(String record) throws IOException {
    InputStream in = new ByteArrayInputStream(record.replace('|', '\0').getBytes(UTF_8));
    return new EntryReader(in, SandboxPath.PROJECT).next().orElseThrow();
  }
}
