package dev.cordon.executor.packages;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltInAddressesTest {
  private static final String PATH = System.getenv("PATH");

  @Test
  void theNodesOwnManagersNameTheirRegistries() {
    assertThat(BuiltInAddresses.ofNpm(PATH).orElseThrow()).matches("https://[a-z.]+/");
    assertThat(BuiltInAddresses.ofMaven(PATH).orElseThrow()).matches("https://[a-z0-9.]+/maven2/");
  }

  @Test
  void aManagerThatIsNotThereNamesNone(@TempDir Path empty) {
    assertThat(BuiltInAddresses.ofNpm(empty.toString())).isEmpty();
    assertThat(BuiltInAddresses.ofMaven(empty.toString())).isEmpty();
  }
}
