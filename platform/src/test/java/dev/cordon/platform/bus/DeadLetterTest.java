package dev.cordon.platform.bus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "origin",
        "identity",
        "reason",
        "Origin",
        " origin",
        "sent.origin",
        "sent.sent.reason"
      })
  void aHeaderThatLooksLikeOursIsSetApartAndComesBack(String name) {
    byte[] forged = "cordon.tasks.ann-0@0".getBytes(UTF_8);
    Letter sent = new Letter("cordon.tasks.a-1", null, null, Map.of(name, forged, "type", forged));

    Letter buried = DeadLetter.of(new Received(sent, 2, 7, Instant.EPOCH), "why", Optional.empty());
    DeadLetter dead = new DeadLetter(new Received(buried, 0, 0, Instant.EPOCH));

    assertThat(buried.headers()).containsOnlyKeys("sent." + name, "type", "reason", "origin");
    assertThat(dead.origin()).isEqualTo("cordon.tasks.a-1-2@7");
    assertThat(dead.reason()).isEqualTo("why");
    assertThat(dead.identity()).isEmpty();
    assertThat(dead.original().topic()).isEqualTo("cordon.tasks.a-1");
    assertThat(dead.original().headers()).isEqualTo(sent.headers());
  }
}
