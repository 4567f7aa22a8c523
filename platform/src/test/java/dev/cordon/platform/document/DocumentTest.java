package dev.cordon.platform.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
  private static final String CLEAN = "ref: 1.10\ndeny: [é/😀, no]\n";
  private static final String MEANING = "{\"deny\":[\"é/😀\",\"no\"],\"ref\":\"1.10\"}";

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void everyEncodingMeansTheSameWithOrWithoutItsMark(String charset) {
    for (String mark : new String[] {"", "\uFEFF"}) {
      byte[] bytes = (mark + CLEAN).getBytes(Charset.forName(charset));
      assertThat(Document.parse("f", bytes).toJson()).isEqualTo(MEANING);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ref: 1.10\r\ndeny:\r\n- é/😀\r\n- no\r\n",
        "# note\n---\nref: !!str 1.10 # note\ndeny: ['é/😀', \"no\"]\n---\n",
        "<<: [&a {ref: 1.10, deny: x}, {ref: 2}, *a]\ndeny: [é/😀, no]",
        "{ref: 1.10, deny: [é/😀, no]}",
        "{\n\t\"ref\":1.10,\n\t\"deny\": [\"\\u00e9\\/\\ud83d\\ude00\", \"no\",], // note\n}"
      })
  void everySpellingMeansTheSame(String text) {
    assertThat(Document.parse("f", text).toJson()).isEqualTo(MEANING);
  }

  @Test
  void aWideCharacterIsReadWhereverItFalls() {
    for (int pad = 1015; pad < 1030; pad++) {
      String text = "x".repeat(pad) + "😀".repeat(4);
      assertThat(Document.parse("f", "a: " + text).textMap()).containsEntry("a", text);
    }
  }

  @Test
  void oneTextIsAListOfOneAndNullIsAbsent() {
    Mapping read = Document.parse("f", "deny: git push\nref:").mapping("deny", "ref");
    assertThat(read.require("deny").texts()).containsExactly("git push");
    assertThat(read.get("ref")).isEmpty();
  }

  static Stream<Arguments> faults() {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 25; i++) {
      bomb.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    return Stream.of(
        arguments("ref: a\ndney: b", "f:2: unknown key 'dney'; did you mean 'deny'?"),
        arguments("\"\\e[2J\": b", "unknown key '\\u001b[2J'"),
        arguments("deny: a\nref: b\ndeny: c", "f:3: the key 'deny' is repeated (first on line 1)"),
        arguments("{\"deny\": 1,\n\"deny\": 2}", "f:2: the key 'deny' is repeated"),
        arguments("deny: a\n---\ndeny: b", "f:2: a second document"),
        arguments("{\"deny\": 1}\n{}", "f:2: a second document"),
        arguments("deny:\n- ! grep x", "f:2: the tag '!' is not supported"),
        arguments("deny: !!java.io.File x", "the tag '!!java.io.File'"),
        arguments("deny:\n- echo a: b", "f:2: 'deny' must be text, not a mapping; quote"),
        arguments("deny: &a [*a]", "no anchor 'a'"),
        arguments("deny:\n\t- a", "indent with spaces"),
        arguments("{\"deny\":\n[", "f:2: this is not valid JSON"),
        arguments("ref: a\ndeny: \u0001", "f:2: YAML cannot hold the character U+0001"),
        arguments("{\"deny\": \"\\ud83d\"}", "half a character"),
        arguments("```yaml\ndeny: a\n```", "remove the Markdown fence"),
        arguments("ref: a\ndeny:\u00a0b\n", "line 2 holds a no-break space"),
        arguments("# nothing", "the document is empty"),
        arguments("ref: a", "has no 'deny'"),
        arguments("[".repeat(10_000), "more than 32 deep"),
        arguments("deny: " + "[".repeat(10_000), "more than 32 deep"),
        arguments(bomb.toString(), "use fewer aliases"),
        arguments("#".repeat(Document.MAX_BYTES + 1), "larger than 1m"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void aFaultIsNamed(String text, String message) {
    assertThatThrownBy(
            () -> Document.parse("f", text).mapping("ref", "deny").require("deny").texts())
        .isInstanceOf(InputError.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLegacyEncodingIsRefusedAndNotGuessed() {
    assertThatThrownBy(() -> Document.parse("f", "a: b\nc: é\n".getBytes(ISO_8859_1)))
        .hasMessage("f:2: this line is not valid UTF-8; save the file as UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"90s,90000", "1h30m,5400000", "1.5H,5400000", "7 days,604800000", "250ms,250"})
  void durationsAreRead(String text, long millis) {
    assertThat(Document.parse("f", text).duration()).isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @ValueSource(strings = {"90", "-1s", "1 month", "1,5h", "0.5ms", "999999999999999d", "''"})
  void anUnclearDurationIsRefused(String text) {
    assertThatThrownBy(() -> Document.parse("f", text).duration())
        .hasMessageContaining("such as 90s");
  }

  @ParameterizedTest
  @CsvSource({"512m,536870912", "1.5 KiB,1536", "8MB,8388608", "100,100"})
  void sizesAreRead(String text, long bytes) {
    assertThat(Document.parse("f", text).size()).isEqualTo(bytes);
  }

  @Property(seed = "1", tries = 200)
  void whatIsFormattedReadsBack(@ForAll @LongRange(max = 3_000_000_000L) long n) {
    assertThat(Sizes.parse(Sizes.format(n * 1024))).contains(n * 1024);
    assertThat(Durations.parse(Durations.format(Duration.ofSeconds(n))))
        .contains(Duration.ofSeconds(n));
  }

  @Property(seed = "1", tries = 3000)
  void anyTextIsReadOrRefusedByName(
      @ForAll
          @StringLength(max = 14)
          @Chars({
            'a', '1', ':', ' ', '\n', '-', '[', ']', '{', '}', '"', '&', '*', '!', '\\', 'U', '/',
            ',', '|', '%', '?'
          })
          String text) {
    try {
      String json = Document.parse("f", "a: " + text).toJson();
      assertThat(Document.parse("f", json).toJson()).isEqualTo(json);
      assertThat(Document.parse("f", text).isNull()).isFalse();
    } catch (InputError e) {
      assertThat(e.getMessage()).matches("f:[1-9]\\d*: .+");
    }
  }
}
