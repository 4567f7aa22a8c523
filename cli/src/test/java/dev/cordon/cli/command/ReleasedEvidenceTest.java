package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.Cordon;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.policy.file.PolicyReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What each release wrote of one run with two rounds, a denial, an approval, a request, a test
 * report, a hold and a rotation. The verifier folds a bundle with today's rules, so a stricter fold
 * would turn old evidence into damage. A release's files are never made again.
 */
class ReleasedEvidenceTest {
  @TempDir Path home;

  static List<Path> releases() throws IOException, URISyntaxException {
    Path all = Path.of(requireNonNull(ReleasedEvidenceTest.class.getResource("/released")).toURI());
    try (Stream<Path> folders = Files.list(all)) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsBundleAndItsIndexVerify(Path release) {
    Json report =
        cordon(
            "evidence",
            "verify",
            release + "/bundle.tar.gz",
            "--key",
            release + "/keys.pem",
            "--index",
            release + "/index.jsonl");

    assertThat(report.text("state")).isEqualTo("delivered");
    assertThat(report.list("entries"))
        .extracting(entry -> entry.text("kind"))
        .containsExactly("closed", "held");
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsBundleReplaysWithNoGapAndNoRefusal(Path release) {
    Json replay = cordon("audit", "replay", "--bundle", release + "/bundle.tar.gz");

    assertThat(replay.text("gaps")).isEqualTo("0");
    assertThat(replay.text("refused")).isEqualTo("0");
  }

  /**
   * A fork is held to its parent's digest, so a new key stays unwritten while it has its default.
   */
  @ParameterizedTest
  @MethodSource("releases")
  void itsPinnedPolicyKeepsItsDigest(Path release) throws IOException {
    String pinned = Files.readString(release.resolve("policy.yaml"));

    assertThat(PolicyReader.read("policy.yaml", pinned).expanded()).isEqualTo(pinned);
  }

  private Json cordon(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Screen screen = new Screen(out, false, false);
    int exitCode =
        Cordon.run(
            Stream.concat(Stream.of(arguments), Stream.of("--json")).toList(),
            Map.of("CORDON_HOME", home.toString()),
            new Terminal(InputStream.nullInputStream(), false, screen, screen));
    assertThat(exitCode).as(out.toString(UTF_8)).isZero();
    return Json.parse(out.toByteArray());
  }
}
