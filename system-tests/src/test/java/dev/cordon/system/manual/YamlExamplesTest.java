package dev.cordon.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.standalone.ConfigCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each YAML block of the manual is a task, a policy or a config.yaml to the product's readers. */
class YamlExamplesTest {
  private static final Pattern HAS_WORK = Pattern.compile("(?m)^(commands|agent):");

  @TempDir Path home;

  static Stream<Arguments> examples() throws IOException {
    return Page.all().stream()
        .flatMap(page -> page.blocks("ya?ml").stream().map(yaml -> Arguments.of(page, yaml)));
  }

  @ParameterizedTest(name = "{index} {0}")
  @MethodSource("examples")
  void itLoads(Page page, String yaml) throws IOException {
    assertThat(refusals(yaml)).as("%s:%n%s", page, yaml).hasSizeLessThan(3);
  }

  @Test
  void noExampleIsPassedOver() throws IOException {
    long fences =
        Page.all().stream()
            .flatMap(page -> page.text().lines())
            .filter(line -> line.matches("(?i).*(```|~~~) *ya?ml.*"))
            .count();

    assertThat(examples()).isNotEmpty().hasSize((int) fences);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cheks: [npm test]",
        "commands: {auto_allow: [preset:none]}",
        "network: {proxi: 'http://proxy.test'}",
        "git: {write: [{url: 'https://git.test', token: x}]}",
        "forges: {github: {token: x}}",
        "trackers: {github: {secret_file: x}}",
        "notifications: {team: {format: slack}}"
      })
  void aSlipIsFound(String yaml) throws IOException {
    assertThat(refusals(yaml)).hasSize(3);
  }

  /** An example may show one part of a task, and leave out its work. */
  private List<String> refusals(String yaml) throws IOException {
    String task = HAS_WORK.matcher(yaml).find() ? yaml : yaml + "\ncommands: [make]";
    List<Runnable> readers =
        List.of(
            () -> TaskReader.read(Document.parse("task.yaml", task)),
            () -> PolicyReader.read("policy.yaml", yaml));
    List<String> refusals = new ArrayList<>();
    for (Runnable reader : readers) {
      try {
        reader.run();
      } catch (InputError e) {
        refusals.add(e.getMessage());
      }
    }
    Files.writeString(home.resolve("config.yaml"), yaml);
    ConfigCheck.mistakes(home).stream().findFirst().ifPresent(refusals::add);
    return refusals;
  }
}
