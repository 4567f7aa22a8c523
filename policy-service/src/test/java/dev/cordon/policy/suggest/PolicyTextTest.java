package dev.cordon.policy.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.policy.command.Request;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.Decision;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "# mine\nlimits: {output: 1m}",
        "# mine\ncommands:\n",
        "# mine\ncommands:\n  deny: rm\n\nlimits:\n  output: 1m\n",
        "commands:\n  auto_allow:\n  - ls # mine\n",
        "commands:\r\n  auto_allow:\r\n    - ls # mine\r\n",
        "commands: {auto_allow: []} # mine",
        "# mine \uD83D\uDE00\ncommands: {auto_allow: ls}",
        "{\"commands\": {\"deny\": [\"rm\"]}} # mine"
      })
  void aRuleIsAddedWhateverTheLayoutAndNothingElseChanges(String source) {
    String rule = "make 'a: \"b\" #é'";
    String edited = PolicyText.apply(source, Edit.add("commands.auto_allow", rule)).orElseThrow();

    assertThat(edited).contains("# mine");
    List<String> before = PolicyReader.read("before", source).expanded().lines().toList();
    Policy after = PolicyReader.read("after", edited);
    assertThat(after.commands().decide(Request.of(rule)).decision()).isEqualTo(Decision.allow);
    assertThat(after.expanded().lines())
        .containsSubsequence(before.stream().filter(line -> !line.contains("auto_allow")).toList());
  }

  @Test
  void aListThatAnAnchorSharesIsLeftAlone() {
    assertThat(
            PolicyText.apply(
                "commands: {require_approval: &both [ls], deny: *both}",
                Edit.add("commands.require_approval", "rm")))
        .isEmpty();
  }
}
