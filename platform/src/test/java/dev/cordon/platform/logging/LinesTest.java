package dev.cordon.platform.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.Masker;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LinesTest {
  private static final String FORGERY =
      "a\n2030-01-01 INFO forged\r\",\"run\":\"other\u001b[2J\u0085\u2028\u202e é";
  private static final String SECRET = "swordfish-swordfish";
  private static final Masker MASKER = Masker.of(Map.of(SECRET, "a")).withTokenShapes();

  @Test
  void jsonIsOneLineOfAsciiWhateverAnAgentSays() {
    String line = write(LogFormat.json, FORGERY);
    assertThat(line).matches("[ -~]+\n");
    JsonNode record = Json.MAPPER.readTree(line);
    assertThat(List.of("service", "process", "run", "level"))
        .map(field -> record.get(field).asString())
        .containsExactly("gateway", "gateway-2", "SHOP-1", "WARN");
    assertThat(record.get("message").asString()).contains("forged", "é");
    assertThat(record.get("exception").asString()).contains("Caused by: java.io.IOException");
  }

  @Test
  void inTextOnlyARecordStartsAtTheMargin() {
    String text = write(LogFormat.text, FORGERY);
    assertThat(text.lines().filter(line -> !line.startsWith("\t")))
        .singleElement()
        .asString()
        .contains("gateway/gateway-2", "run=SHOP-1: a 2030");
    assertThat(text).doesNotContain("\r", "\u001b", "\u0085", "\u2028", "\u202e");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SECRET,
        "cordon_swordfish0123456789abcdef0123456789abcdef",
        "Authorization: Bearer swordfish1234",
        "https://ada:swordfish@git.example.com/shop",
        "jdbc:postgresql://db/cordon?user=a&password=swordfish&ssl=true",
        "ScramLoginModule required password=\"a swordfish\";",
        "/login/oidc/callback?code=swordfish",
        "eyJhbGciOiJSUzI1NiJ9.swordfish.abc",
        "glpat-swordfish0123456789ab"
      })
  void noSecretIsWritten(String text) {
    for (LogFormat format : LogFormat.values()) {
      assertThat(write(format, "before " + text + " after"))
          .doesNotContain("swordfish")
          .contains("before ", " after");
    }
  }

  @Test
  void aLongMessageIsCutButNotThroughASecret() {
    assertThat(write(LogFormat.json, "a ".repeat(3993) + SECRET + "b".repeat(1_000_000)))
        .doesNotContain("sword")
        .hasSizeLessThan(40_000);
  }

  @Test
  void aMessageThatNamesARunNeedsNoTag() {
    LoggingEvent event = new LoggingEvent();
    event.setLoggerName("sweeper");
    event.setLevel(Level.WARN);
    event.setInstant(Instant.EPOCH);
    event.setMDCPropertyMap(Map.of());
    event.setMessage("The secret {} of run {} stays");
    event.setArgumentArray(new Object[] {"KEY", "SHOP-2"});
    assertThat(new Lines(LogFormat.json, "a", "b", text -> text).of(event))
        .contains("\"run\":\"SHOP-2\"");
  }

  private static String write(LogFormat format, String text) {
    LoggingEvent event =
        new LoggingEvent(
            "",
            new LoggerContext().getLogger(LinesTest.class),
            Level.WARN,
            "{}",
            new IllegalStateException(text, new IOException(text)),
            new Object[] {text});
    event.setMDCPropertyMap(Map.of(RunTag.KEY, "SHOP-1"));
    return new Lines(format, "gateway", "gateway-2", MASKER::mask).of(event);
  }
}
