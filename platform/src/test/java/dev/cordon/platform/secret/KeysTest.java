package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.run.SandboxPath;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
  private static final String KEY = "k3y-Of.the/run+1";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ~/.codex/auth.json | {"auth_mode":"apikey","OPENAI_API_KEY":"%s"}
          ~/.claude/.credentials.json | {"oauth": {"accessToken": "%s", "expiresAt": 1900000000000}}
          ~/.codex/config.toml | experimental_bearer_token = '%s'
          ~/.codex/config.toml | http_headers = { Authorization = "Bearer %s" }
          ~/.config/gh/hosts.yml | oauth_token: %s
          ~/.aws/credentials | aws_secret_access_key = %s
          ~/.netrc | machine git.example.com login bot password %s
          repo/.npmrc | //registry.example.com/:_authToken=%s
          /workspace/project/.env.local | export SERVICE_SECRET=%s
          """)
  void aKeyIsFoundInEachKindOfCredentialsFile(String path, String text) {
    SandboxPath file = SandboxPath.fromHome(path);
    assertThat(Keys.mayBeIn(file)).isTrue();
    assertThat(Keys.inFile(file, text.formatted(KEY))).containsExactly(KEY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env_key = \"OPENAI_API_KEY\"",
        "token = \"${GITHUB_TOKEN}\"",
        "password=postgres",
        "ssh_key = /home/user/.ssh/id",
        "key = https://example.com/key.pem",
        "model = \"a-large-model-5\"",
        "API_KEY=\nNEXT=some-other-value",
        "max_tokens = 100000000"
      })
  void aSettingThatIsNoKeyIsLeftAlone(String text) {
    assertThat(Keys.inFile(SandboxPath.fromHome(".env"), text)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repo/src/auth.js",
        "repo/.env.example",
        "repo/.github/ci.yml",
        "notes",
        ".work/repo/auth.js"
      })
  void sourceIsNotSearched(String path) {
    assertThat(Keys.mayBeIn(SandboxPath.fromHome(path))).isFalse();
  }

  @Test
  void aVariableIsAKeyByItsName() {
    assertThat(Keys.inVariables(Map.of("CODEX_API_KEY", KEY, "KEYBOARD", "some-layout-1")))
        .containsExactly(KEY);
  }

  @Test
  void aVariableIsAKeyByItsLooks() {
    String random = "aB3".repeat(11);
    Map<String, String> variables =
        Map.of(
            "SECRET_KEY_BASE",
            KEY,
            "DATABASE_URL",
            "postgres://app:pa55word@db/app",
            "ANYTHING",
            random,
            "COMMIT",
            "ab12".repeat(10),
            "DATA",
            "/srv/data/Project1/some/long/folder/name");
    assertThat(Keys.inVariables(variables)).containsExactlyInAnyOrder(KEY, "pa55word", random);
  }

  @Test
  void aStreamThatHasBegunMasksWhatIsLearnedLater() {
    Masker masker = Masker.of(Map.of());
    Masking stream = masker.begin();
    assertThat(stream.next("a ".getBytes(UTF_8))).asString(UTF_8).isEqualTo("a ");
    masker.learn("GIVEN_KEY", KEY);
    assertThat(stream.last(KEY.getBytes(UTF_8))).asString(UTF_8).isEqualTo("[masked:GIVEN_KEY]");
  }
}
