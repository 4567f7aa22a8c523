package dev.cordon.platform.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "# nothing yet\r\n", "---\n# forges:\n", "forges:", "version: 1"})
  void aSectionThatIsNotWrittenIsEmpty(String text, @TempDir Path home) throws IOException {
    Files.writeString(home.resolve("config.yaml"), text, UTF_16);
    assertThat(new ConfigFile(home).named("forges")).isEmpty();
  }

  @Test
  void aMisspeltSectionOrANewerVersionIsAnError(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve("config.yaml"), "agent:\n  claude: {}\n");
    assertThatThrownBy(() -> new ConfigFile(home).named("agents"))
        .hasMessageContaining("did you mean 'agents'");

    Files.writeString(home.resolve("config.yaml"), "a_newer_section: {}\nversion: 2\n");
    assertThatThrownBy(() -> new ConfigFile(home).named("agents"))
        .hasMessageContaining("only version 1");
  }

  @Test
  void aSecretPastedInPlaceOfItsFileIsNotRepeated(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve("config.yaml"), "forges:\n  token_file: s3cret\n");
    ConfigFile config = new ConfigFile(home);

    assertThatThrownBy(() -> config.secret(config.named("forges").get("token_file")).text())
        .hasMessageStartingWith("config.yaml:2: ")
        .hasMessageContaining("token_file")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void aBadNameIsReportedWithItsLine(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve("config.yaml"), "forges:\n  a: 1\n  b/c: 2\n");
    assertThatThrownBy(() -> new ConfigFile(home).named("forges"))
        .hasMessageStartingWith("config.yaml:3: 'b/c' cannot be a name");
  }

  @Test
  void aSecretIsReadAsEditorsSaveItAndIsInNoError(@TempDir Path home) throws IOException {
    Path file = Files.writeString(home.resolve("token"), "s3cret\r\n", UTF_16);
    assertThat(new SecretFile(file, 3, "'token_file'").token()).isEqualTo("s3cret");
    Files.writeString(file, "s3cret\nX-Other: 1");
    assertThatThrownBy(() -> new SecretFile(file, 3, "'token_file'").token())
        .hasMessageContaining("one token")
        .hasMessageNotContaining("s3cret");
  }
}
