package dev.cordon.gateway.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginsTest {
  /** Bash is the oracle: the program gets the same words either way. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "git clone https://bot:s3cr3t-pw@git.example.com/a.git",
        "'git' 'clone' 'https://bot:s3cr3t'\"'\"'$(pw)%40&@git.example.com/a b'",
        "git clone \"http://s3cr3t-token-as-a-name@git.example.com/a\" && git status",
        "git clone https://s3cr3t-token-as-a-name:x-oauth-basic@git.example.com/a # it's",
        "API_KEY=s3cr3t-0123456789abcdef git status",
        "export GH_TOKEN='s3cr3t $x 0123456789abcdef' TZ=UTC; git status",
        "git run -e DATABASE_URL=postgres://app:s3cr3t-1@db/shop",
        "git remote add o https://a:s3cr3t-1@h/r || git remote set-url o https://a:s3cr3t-1@h/r",
        "git 'host=h\nusername=bot\npassword=s3cr3t $x \"y\"\n\n'; git credential approve"
      })
  void aLoginLeavesTheTextAndTheCommandMeansTheSame(String text) throws IOException {
    Logins logins = Logins.outOf(text);

    assertThat(logins.text()).doesNotContain("s3cr3t");
    assertThat(logins.keys()).anyMatch(key -> key.startsWith("s3cr3t"));
    assertThat(words(logins.text(), logins.variables()))
        .contains("s3cr3t")
        .isEqualTo(words(text, Map.of()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git clone https://bob@git.example.com/a",
        "git clone \"https://bot:$TOKEN@git.example.com/a\"",
        "git clone git@git.example.com:a/b",
        "cat <<'END'\nhttps://a:example@h/r\nEND",
        "echo password=example",
        "CI=true API_KEY=$KEY APP_SECRET=test-secret SSH_KEY=./keys/of-the-tests.pem npm test",
        "'API_KEY=example-0123456789abcdef' true",
        "echo 'unclosed https://a:example@h/r"
      })
  void otherTextStaysAsItIs(String text) {
    assertThat(Logins.outOf(text)).isEqualTo(new Logins(text, Map.of(), Set.of()));
  }

  private static String words(String text, Map<String, String> env) throws IOException {
    ProcessBuilder bash =
        new ProcessBuilder(
            "bash", "-c", "git() { printf '[%s]' \"$@\" \"$API_KEY$GH_TOKEN\"; }; " + text);
    bash.environment().putAll(env);
    return new String(
        bash.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
