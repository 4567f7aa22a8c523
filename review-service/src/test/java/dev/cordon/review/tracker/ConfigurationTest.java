package dev.cordon.review.tracker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.review.forge.ForgeEntry;
import dev.cordon.review.forge.Forges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  private final Path file;
  private final Forges forges;
  private final Trackers trackers;

  ConfigurationTest(@TempDir Path home) {
    file = home.resolve("config.yaml");
    forges = new Forges(new ConfigFile(home), InstantSource.system());
    trackers = new Trackers(new ConfigFile(home), forges, InstantSource.system());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kind: github                                 | git@github.com:acme/shop.git           | https://api.github.com acme/shop
          kind: github, url: "https://acme.ghe.com/"   | https://acme.ghe.com/acme/shop         | https://api.acme.ghe.com acme/shop
          kind: github, url: "https://git.example"     | https://git.example/acme/shop.git      | https://git.example/api/v3 acme/shop
          kind: gitlab, url: "https://git.example/lab" | https://git.example/lab/a/b/c.git      | https://git.example/lab/api/v4 a/b/c
          kind: github                                 | https://github.com.example/acme/shop   | none
          kind: github                                 | http://github.com/acme/shop            | none
          kind: github, projects: acme/*               | https://github.com/acme-other/shop.git | none
          """)
  void aRepositoryIsOnAForgeOnlyIfItsEntrySaysSo(String keys, String repo, String expected)
      throws IOException {
    Files.writeString(file, "forges: {main: {token_file: t, " + keys + "}}");
    ForgeEntry forge = forges.entries().get(0);
    assertThat(
            forge
                .projectOf(Remote.parse(repo))
                .map(path -> forge.api() + " " + path)
                .orElse("none"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          routes: {task: {agent: external}}                              | a 'label' or a 'comment'
          routes: {label: a, task: {agent: external, id: one}}           | Cordon sets the 'id'
          routes: {label: a, task: {agent: external, policy: {limits: }}} | is a name
          routes: {comment: " ", task: {agent: external}}                | such as /cordon
          allow: {users: []}                                             | allows nobody
          allow: {role: writ}                                            | did you mean 'write'?
          forge: other                                                   | no entry 'other'
          kind: github                                                   | name a 'forge'
          follow_up: sometimes                                           | true or false
          """)
  void aSlipInATrackerIsNamedWithItsLine(String keys, String advice) throws IOException {
    Files.writeString(
        file,
        "forges: {github: {token_file: t}}\ntrackers: {github: {secret_file: s, " + keys + "}}");
    assertThatThrownBy(() -> trackers.find("github"))
        .isInstanceOf(InputError.class)
        .hasMessageStartingWith("config.yaml:2:")
        .hasMessageContaining(advice);
  }
}
