package dev.cordon.policy.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.Risk;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeRulesTest {
  private static ChangeRules rules(String policy) {
    return PolicyReader.read("p", policy).changes();
  }

  @Test
  void aPlainChangeWhoseChecksPassIsOfLowRisk() {
    ChangeAssessed assessed =
        rules("review: {required_checks: npm test}")
            .assess(List.of("a.js"), List.of(new Check("npm  test\n", true, "exited with 0")));
    assertThat(assessed.getRisk()).isEqualTo(Risk.low);
    assertThat(assessed.getFindings()).isEmpty();
    assertThat(assessed.getRefusal()).isEmpty();
  }

  @Test
  void missingAndFailedChecksAreFindings() {
    ChangeAssessed assessed =
        rules("review: {required_checks: [a, b]}")
            .assess(
                List.of("a.js"),
                List.of(
                    new Check("b", false, "timed out"), new Check("a || true", false, "denied")));
    assertThat(assessed.getRisk()).isEqualTo(Risk.high);
    assertThat(assessed.getFindings())
        .containsExactly(
            "The required check 'a' did not run.",
            "The required check 'b' did not pass: timed out.",
            "The check 'a || true' did not pass: denied.");
  }

  @ParameterizedTest
  @CsvSource({
    ".github/workflows/**, .github/workflows/a/ci.yml, high",
    ".github/workflows/**, .github/workflows2/ci.yml, low",
    "*.lock, web/yarn.lock, high",
    "./Makefile, web/Makefile, low",
    "/workspace/project/ci, ci/run, high",
    "src/*.js, src/a/b.js, low",
    "src/**/auth, src/auth/a.js, high"
  })
  void aSensitivePathRaisesTheRisk(String pattern, String path, Risk risk) {
    assertThat(
            rules("review: {sensitive_paths: '" + pattern + "'}")
                .assess(List.of(path), List.of())
                .getRisk())
        .isEqualTo(risk);
  }

  @ParameterizedTest
  @CsvSource({
    "docs/a.md,false",
    "docs2/a.md,true",
    "src/a.js,true",
    "docs/api/v1/a.md,true",
    "docs/api,true"
  })
  void aChangeOutsideWhatMayBeWrittenIsRefused(String path, boolean refused) {
    ChangeRules rules = rules("workspace: {writable_paths: docs, readonly_paths: docs/api/v1}");
    assertThat(
            rules
                .assess(List.of(path), List.of())
                .getRefusal()
                .filter(why -> why.contains(path))
                .isPresent())
        .isEqualTo(refused);
  }
}
