package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class MaskerTest {
  private static final String SECRET = "s3cr/t+va\"lue \\100%25é-x";
  private static final Masker MASKER = Masker.of(Map.of(SECRET, "KEY")).withTokenShapes();

  static List<String> spellings() {
    return List.of(
        SECRET,
        URLEncoder.encode(SECRET, UTF_8),
        URLEncoder.encode(SECRET, UTF_8).replace("+", "%20").replace("%2F", "%2f"),
        SECRET
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("/", "\\/")
            .replace("é", "\\u00e9"),
        SECRET.substring(0, 5) + "\r\n    " + SECRET.substring(5),
        String.join("\n", SECRET.split("", 0)).replace("\n \n", " "));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingIsMaskedWhereverTheStreamIsCut(String spelling) {
    byte[] bytes = ("<" + spelling + ">").getBytes(UTF_8);
    for (int cut = 0; cut <= bytes.length; cut++) {
      Masking masking = MASKER.begin();
      String head = new String(masking.next(Arrays.copyOf(bytes, cut)), UTF_8);
      String tail = new String(masking.last(Arrays.copyOfRange(bytes, cut, bytes.length)), UTF_8);
      assertThat(head + tail).isEqualTo("<[masked:KEY]>");
    }
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void aLullAfterEveryByteShowsAtMostThreeCharactersOfASecret(String spelling) {
    assertThat(typed("<" + spelling + ">")).matches("<s\\s*3\\s*c\\s*\\[masked:KEY]>");
  }

  @Test
  void aLullShowsWhatOnlyLooksLikeTheStartOfAToken() {
    for (String text : List.of("g", "run npm", "github", "sk-", "yes\n", "100%")) {
      Masking masking = MASKER.begin();
      assertThat(
              new String(masking.next(text.getBytes(UTF_8)), UTF_8)
                  + new String(masking.lull(), UTF_8))
          .isEqualTo(text);
      assertThat(typed(text + " " + text)).isEqualTo(text + " " + text);
    }
    assertThat(typed("ghp_" + "a".repeat(36) + ".")).isEqualTo("ghp_aaa[masked:token].");
    assertThat(typed("\"\\u0073" + SECRET.substring(1) + "\"")).isEqualTo("\"[masked:KEY]\"");
  }

  private static String typed(String text) {
    Masking masking = MASKER.begin();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (byte b : text.getBytes(UTF_8)) {
      out.writeBytes(masking.next(new byte[] {b}));
      out.writeBytes(masking.lull());
    }
    out.writeBytes(masking.last(new byte[0]));
    return out.toString(UTF_8);
  }

  @Property(tries = 200, seed = "5")
  void base64IsMaskedAtAnyAlignmentAndWidth(
      @ForAll @StringLength(min = 8, max = 90) @CharRange(from = '!', to = '~') String secret,
      @ForAll @IntRange(max = 5) int before,
      @ForAll @IntRange(min = 1, max = 19) int quads) {
    Masker masker = Masker.of(Map.of(secret, "KEY"));
    byte[] bytes = ("x".repeat(before) + secret + "tail").getBytes(UTF_8);
    for (Base64.Encoder encoder :
        List.of(Base64.getMimeEncoder(quads * 4, new byte[] {'\n'}), Base64.getUrlEncoder())) {
      assertThat(masker.mask(encoder.encodeToString(bytes))).contains("[masked:KEY]");
    }
  }

  @Property(tries = 200, seed = "6")
  void maskedJsonStillParsesAndHoldsNoSecret(
      @ForAll @StringLength(min = 6, max = 30) @CharRange(from = '!', to = '~') String tail) {
    String secret = "nQ" + tail;
    String json =
        new String(
            Json.bytes(Map.of("a", "x\\" + secret + "\\", "b", "\n" + secret.substring(1))), UTF_8);
    JsonNode masked = Json.MAPPER.readTree(Masker.of(Map.of(secret, "KEY")).mask(json));
    assertThat(masked.get("a").asString()).contains("[masked:KEY]").doesNotContain(secret);
  }

  @Property(tries = 100, seed = "7")
  void otherBytesPassUnchanged(@ForAll byte[] bytes) {
    assertThat(MASKER.begin().last(bytes)).isEqualTo(bytes);
  }

  @Test
  void aNumberStaysANumber() {
    assertThat(Masker.of(Map.of("12345678", "PIN")).mask("{\"pin\": 12345678}"))
        .isEqualTo("{\"pin\": 99999999}");
  }

  @Test
  void oneLineOfALongSecretIsMaskedByItself() {
    Masker masker =
        Masker.of(
            Map.of(
                "-----BEGIN X-----\nfirstfirstfirst1\nsecondsecondsecond\n-----END X-----", "PEM"));
    assertThat(masker.mask("2: secondsecondsecond")).isEqualTo("2: [masked:PEM]");
  }

  @Test
  void wellKnownTokensAreMaskedAndWordsThatResembleThemAreNot() {
    String token = "ghp_" + "a1".repeat(18);
    assertThat(MASKER.mask("t=" + token + ";")).isEqualTo("t=[masked:token];");
    assertThat(MASKER.mask("npm_config_registry ghp_short x" + token)).doesNotContain("masked");
  }

  @Test
  void aWordThatWasCutLosesTheStartOfASecret() {
    assertThat(MASKER.mask(List.of("a", "k=" + SECRET.substring(0, 12)), true))
        .containsExactly("a", "k=");
  }

  @Test
  void aSightingNamesTheLine() throws IOException {
    assertThat(MASKER.find(new ByteArrayInputStream(("a\nb\nc" + SECRET).getBytes(UTF_8))))
        .contains(new Masker.Sighting("KEY", 3));
  }
}
