package dev.cordon.workspace.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "*.log, a.log, true", "*.log, d/a.log, false", "**/a, a, true", "**/a, x/y/a, true",
        "**/a, xa, false",
    "a/**, a/x/y, true", "a/**, a, false", "a/**/b, a/b, true", "a/**/b, a/x/y/b, true",
        "a**b, a/b, false",
    "a?b, a/b, false", "[a-c], b, true", "[!a-c], b, false", "[]x], ], true", "[a-], -, true",
    "[[:digit:]x], 7, true", "a[!x]b, a/b, false", "[a, [a, false", "\\*, *, true", "\\*, a, false"
  })
  void matchesAsGitDoes(String pattern, String path, boolean matches) {
    assertThat(new Glob(pattern).matches(path)).isEqualTo(matches);
  }

  @Test
  void aPatternMadeToBacktrackStillGetsAnAnswer() {
    assertThat(new Glob("*a".repeat(60) + "[b]").matches("a".repeat(250))).isFalse();
  }

  @Test
  void knowsWhichFoldersCouldHoldAMatch() {
    Glob glob = new Glob("m/*/target/*.xml");
    assertThat(List.of("", "m", "m/x", "m/x/target", "m/x/src", "n"))
        .filteredOn(glob::mayMatchUnder)
        .containsExactly("", "m", "m/x", "m/x/target");
  }
}
