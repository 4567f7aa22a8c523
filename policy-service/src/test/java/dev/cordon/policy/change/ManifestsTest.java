package dev.cordon.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          package.json|{"version": "9", "devDependencies": {"@a/b": "^%s"}}|@a/b|^
          requirements-dev.txt|# tools;-r base.txt;flask==%s  # web|flask|==
          pyproject.toml|[project];name = "x";dependencies = [;  "flask>=%s",;]|flask|>=
          Cargo.toml|[package];version = "9";[dependencies];serde = "%s"|serde|``
          go.mod|module a.example/x;require (;  b.example/y v%s // indirect;)|b.example/y|v
          Gemfile|source 'x';gem 'rails', '~> %s'|rails|`~> `
          build.gradle.kts|implementation("a.b:c:%s")|a.b:c|``
          pom.xml|<version>9</version><dependency><groupId>a</groupId><artifactId>c</artifactId><version>%s</version></dependency>|a:c|``
          """)
  void aDependencyIsNamedWithItsVersions(String file, String form, String name, String prefix) {
    String before = form.replace(";", "\r\n").formatted("1.0");
    String after = "\ufeff" + form.replace(";", "\n").formatted("2.0");

    assertThat(Manifests.changes(file, before, after))
        .containsExactly("changed " + name + " from " + prefix + "1.0 to " + prefix + "2.0");
    assertThat(Manifests.changes(file, "", before))
        .containsExactly("added " + name + " " + prefix + "1.0");
    assertThat(Manifests.changes(file, before, "")).containsExactly("removed " + name);
  }

  @Test
  void aManifestThatCannotBeReadNamesNothing() {
    assertThat(
            Manifests.changes(
                "package.json", "{\"dependencies\": {\"a\": \"1\"}}", "[".repeat(9999)))
        .isEmpty();
  }
}
