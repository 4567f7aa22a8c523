package dev.cordon.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.Cordon;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The {@code cordon} command in this process, as on a terminal with no colour and no keyboard. */
public record Cli(Map<String, String> environment) {
  /** What a command printed. */
  public record Printed(int exitCode, String out, String err) {
    public Printed exits(int expected) {
      assertThat(exitCode).as("the exit code, after:%n%s%s", out, err).isEqualTo(expected);
      return this;
    }
  }

  /** As the server's admin. */
  public static Cli of(Server server, Path home) throws IOException {
    return of(server, home, Files.readString(server.home().resolve("token")));
  }

  public static Cli of(Server server, Path home, String token) {
    return new Cli(
        Map.of("CORDON_HOME", home.toString(), "CORDON_URL", server.url(), "CORDON_TOKEN", token));
  }

  /** The standard output of a command that must succeed. */
  public String ok(String... arguments) {
    return run(arguments).exits(0).out();
  }

  public Printed run(String... arguments) {
    return given("", arguments);
  }

  public Printed given(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            false,
            new Screen(out, true, false),
            new Screen(err, true, false));
    int exitCode = Cordon.run(List.of(arguments), environment, terminal);
    return new Printed(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
