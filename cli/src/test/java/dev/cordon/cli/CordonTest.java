package dev.cordon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command does before it reaches any server. */
class CordonTest {
  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @ParameterizedTest
  @CsvSource({
    "--json, 2, usage",
    "lss --json, 2, usage",
    "show --json, 2, usage",
    "show ../x --json, 2, bad_id",
    "run --json, 2, usage",
    "run --json missing.yaml, 2, bad_file",
    "run --json --deliver post -- true, 2, bad_input",
    "ls --json, 1, unavailable",
    "status --json, 1, unavailable"
  })
  void anErrorIsOneJsonValueAndAnExitCode(String line, int exitCode, String cause) {
    assertThat(cordon(line.split(" ", -1))).isEqualTo(exitCode);

    assertThat(out.toString(UTF_8)).hasLineCount(1);
    assertThat(Json.parse(out.toByteArray()).get("error").text("cause")).isEqualTo(cause);
    assertThat(err.size()).isZero();
  }

  @Test
  void aMisspeltKeyIsNamedWithFileAndLineAndStartsNoServer() throws IOException {
    Path task = Files.writeString(folder.resolve("task.yaml"), "commands: ls\nchekcs: ls\n");

    assertThat(cordon("run", task.toString())).isEqualTo(2);

    assertThat(err.toString(UTF_8)).contains("task.yaml:2:", "checks");
    assertThat(folder.resolve("home")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"git status, allow", "git status && git push, ask", "uname -a, deny"})
  void aPolicyFileDecidesWithoutAServer(String command, String decision) throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("policy.yaml"), "commands: {auto_allow: git status, deny: uname}");

    assertThat(cordon("policy", "check", "--policy", policy.toString(), "--json", "--", command))
        .isZero();

    assertThat(Json.parse(out.toByteArray()).text("decision")).isEqualTo(decision);
  }

  @Test
  void whatACrashedServerLeftIsNotTrusted() throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    long pid = ProcessHandle.current().pid();
    Files.writeString(home.resolve("lock"), pid + "\n");
    Files.writeString(home.resolve("server.json"), "{\"url\":\"stale\",\"pid\":" + pid + "}");
    Files.writeString(home.resolve("token"), "secret");

    assertThat(cordon("ls")).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("no server is running");
    assertThat(cordon("down", "--json")).isZero();
    assertThat(Json.parse(out.toByteArray()).is("stopped")).isFalse();
  }

  @Test
  void jsonIsAsciiAndReadsBackTheSame() {
    String text = "é\033\177" + Character.toString(0x202e);
    String json = Json.object().with("text", text).with("none", null).toString();

    assertThat(json).matches("[ -~]+");
    assertThat(Json.parse(json.getBytes(UTF_8)).text("text")).isEqualTo(text);
  }

  private int cordon(String... arguments) {
    environment.put("CORDON_HOME", folder.resolve("home").toString());
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            false,
            new Screen(out, false, false),
            new Screen(err, false, false));
    return Cordon.run(List.of(arguments), environment, terminal);
  }
}
