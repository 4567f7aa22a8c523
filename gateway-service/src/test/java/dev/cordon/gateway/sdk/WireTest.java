package dev.cordon.gateway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.task.TaskReader;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireTest {
  @Test
  void piecesSplitNoCharacterAndLoseNoByte() {
    byte[] text = "aé€😀".repeat(200).getBytes(UTF_8);
    Random random = new Random(1);
    WholeCharacters stream = new WholeCharacters();
    StringBuilder read = new StringBuilder();
    for (int at = 0, next; at < text.length; at = next) {
      next = Math.min(text.length, at + random.nextInt(6));
      read.append(new String(stream.next(Arrays.copyOfRange(text, at, next)), UTF_8));
    }

    assertThat(read.toString().getBytes(UTF_8)).isEqualTo(text);
    assertThat(stream.next(new byte[] {-1, 'a', (byte) 0xe2})).containsExactly(-1, 'a');
    assertThat(stream.rest()).containsExactly(0xe2);
  }

  @ParameterizedTest
  @CsvSource({
    "0000, not a Connect stream",
    "01000000027b7d, without compression",
    "00ffffffff, over the limit",
    "00000000037b7d, ends inside",
    "00000000025b5d, one JSON object",
    "00000000017b, not JSON"
  })
  void aBrokenStreamIsRefused(String hex, String words) {
    assertThatThrownBy(() -> Envelopes.read(new ByteArrayInputStream(HexFormat.of().parseHex(hex))))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "timeout": -1                          | whole number
          "timeout": 1e99                        | whole number
          "autoPause": "yes"                     | true or false
          "envVars": {"A": ["the-key"]}          | must be text
          "envVars": {"A": "the-key\\u0000"}     | NUL
          "metadata": {"cordon.deliver": "mail"} | patch, branch or pull_request
          "network": {"denyOut": ["a.test"]}     | refuses the option network
          "secrets": {"A": "b"}                  | refuses the option secretEnvs
          "autoResume": {"enabled": true}        | refuses the option autoResume
          """)
  void aBadOrderNamesItsCauseAndNoValue(String field, String words) {
    byte[] body = ("{\"templateID\": \"base\", " + field + "}").getBytes(UTF_8);

    assertThatThrownBy(() -> SandboxOrder.read(Envelopes.parse(body)))
        .hasMessageContaining(words)
        .hasMessageNotContaining("the-key");
  }

  @Test
  void pythonsOrderIsReadAndItsVariablesAreNoPartOfTheTask() {
    String body =
        """
        {"templateID": "browser-chromium", "timeout": 7, "metadata": {}, "mcp": null, "network": {},
         "secure": true, "allow_internet_access": true, "envVars": {"A": "the-key"}}
        """;
    SandboxOrder order = SandboxOrder.read(Envelopes.parse(body.getBytes(UTF_8)));

    assertThat(order.variables()).containsExactly(Map.entry("A", "the-key"));
    assertThat(order.timeout()).hasSeconds(7);
    assertThat(order.toString()).contains("cordon-browser").doesNotContain("the-key");
    assertThat(TaskReader.check("task", order.task())).isEqualTo(order.task());
  }
}
