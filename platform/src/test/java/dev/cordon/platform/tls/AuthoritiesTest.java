package dev.cordon.platform.tls;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuthoritiesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "no certificate"})
  void aFileWithNoCertificateIsRefusedBeforeAnyHandshake(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("ca.pem"), text);

    assertThatThrownBy(() -> Authorities.context(file))
        .hasMessage(file + " holds no PEM certificate.");
  }

  @Test
  void aMissingFileIsNamed() {
    Path file = folder.resolve("ca.pem");

    assertThatThrownBy(() -> Authorities.context(file)).hasMessage(file + " cannot be read.");
  }
}
