package dev.cordon.executor.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.node.CommandInputs;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SandboxRoutesTest {
  @Test
  void inputsOfANewerVersionAreRefusedAsTheyArrive() {
    byte[] known = CommandInputs.of(Map.of("A", "private"), "").bytes();
    byte[] newer =
        new String(known, UTF_8).replace("\"version\":1", "\"version\":2").getBytes(UTF_8);

    assertThat(SandboxRoutes.readable(known)).isEqualTo(known);
    assertThatThrownBy(() -> SandboxRoutes.readable(newer))
        .hasMessageContaining("upgrade it")
        .hasNoCause();
  }
}
