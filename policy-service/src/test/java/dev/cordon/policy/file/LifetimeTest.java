package dev.cordon.policy.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.schemas.avro.TemplateTerms;
import dev.cordon.schemas.avro.WorkspaceTerms;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeTest {
  @Test
  void theKeysReachTheTermsAndSurviveExpansion() {
    Policy policy =
        PolicyReader.read(
            "p",
            """
            workspace: {mode: persistent, expires_after: 2d, keep_failed: 1h, checkpoints: true}
            sandbox:
              template: {name: web, setup: ["echo 'a: b' # c"], lockfiles: [web/yarn.lock]}
            """);

    WorkspaceTerms terms = policy.terms().getWorkspace();
    assertThat(terms.getPersistent() && terms.getCheckpoints()).isTrue();
    assertThat(terms.getExpiresAfterMs()).isEqualTo(Duration.ofDays(2).toMillis());
    assertThat(terms.getKeepFailedMs()).isEqualTo(Duration.ofHours(1).toMillis());
    assertThat(policy.terms().getSandbox().getTemplate())
        .contains(new TemplateTerms("web", List.of("echo 'a: b' # c"), List.of("web/yarn.lock")));
    assertThat(PolicyReader.read("p", policy.expanded()).terms()).isEqualTo(policy.terms());
  }

  @ParameterizedTest
  @ValueSource(strings = {"../lock", "/etc/passwd", "a//b", ".git/config", "*.lock"})
  void aLockfileIsAPlainPathInTheCheckout(String path) {
    String text = "sandbox: {template: {name: t, setup: make, lockfiles: ['" + path + "']}}";

    assertThatThrownBy(() -> PolicyReader.read("p", text)).hasMessageContaining("plain path");
  }

  @Test
  void aTemplateNeedsItsSetUp() {
    assertThatThrownBy(() -> PolicyReader.read("p", "sandbox: {template: {name: t}}"))
        .hasMessageContaining("needs 'setup'");
  }
}
