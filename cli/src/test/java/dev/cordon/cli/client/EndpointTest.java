package dev.cordon.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointTest {
  private static final String URL = "https://cordon.example.com";

  @TempDir Path folder;

  @Test
  void theLocalTokenIsNotGivenToAnotherServer() throws IOException {
    Files.writeString(folder.resolve("token"), "local");

    assertThatThrownBy(() -> Endpoint.find(Map.of("CORDON_URL", URL), new Home(folder)))
        .hasMessageContaining("set CORDON_TOKEN");
    assertThat(
            Endpoint.find(
                Map.of("CORDON_URL", URL + "/", "CORDON_TOKEN", "theirs\n"), new Home(folder)))
        .contains(new Endpoint(URL, "theirs"));
  }

  @Test
  void aTokenCannotAddAHeader() {
    assertThatThrownBy(() -> new Endpoint(URL, "a\r\nHost: b")).hasMessageContaining("one word");
  }

  @Test
  void aUrlNeedsItsScheme() {
    assertThatThrownBy(
            () -> Endpoint.find(Map.of("CORDON_URL", "cordon.example.com"), new Home(folder)))
        .hasMessageContaining("must look like");
  }
}
