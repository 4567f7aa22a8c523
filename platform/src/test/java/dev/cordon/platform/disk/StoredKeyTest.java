package dev.cordon.platform.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredKeyTest {
  @TempDir Path folder;

  @Test
  void aKeyIsMadeOnce() throws IOException {
    byte[] made = key().readOrMake();

    assertThat(key().readOrMake()).hasSize(32).isEqualTo(made);
    assertThat(key().file()).hasContent("cordon-test-key-1:" + HexFormat.of().formatHex(made));
  }

  @ParameterizedTest
  @CsvSource({
    "cordon-test-key-2:anything, use the Cordon that wrote it",
    "cordon-test-key-1:abc, delete it",
    "cordon-other-key-2:abc, delete it",
    "'', delete it"
  })
  void onlyADamagedKeyIsToBeDeletedAndNoneIsReplaced(String text, String advice)
      throws IOException {
    Files.writeString(key().file(), text);

    assertThatThrownBy(key()::readOrMake).hasMessageEndingWith(advice);
    assertThat(key().file()).hasContent(text);
  }

  private StoredKey key() {
    return new StoredKey(folder.resolve("key"), "test", "delete it");
  }
}
