package dev.cordon.cli.completion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.command.Commands;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompleterTest {
  private final Completer completer =
      new Completer(() -> List.of(new Candidate("a1", "running"), new Candidate("b2", "failed")));

  @ParameterizedTest
  @CsvSource({
    "appr^, approve",
    "--json appr^, approve",
    "policy bi^, bind bindings",
    "policy check --p^, --policy",
    "ls --j^, --json",
    "completion --w^, ''",
    "completion ^, bash zsh fish",
    "run --deliver ^, patch branch pull_request",
    "deploy init --for k^, kubernetes",
    "show ^, a1 b2",
    "approve --scope run b^, b2",
    "approve -m show ^, a1 b2",
    "evidence export ^, a1 b2",
    "show a1 ^, ''",
    "run ^, ''",
    "run --repo ^, ''",
    "exec a1 -- ls --^, ''",
    "nonsense ^, ''"
  })
  void theWordAtTheCaretIsCompleted(String line, String expected) {
    List<String> words = List.of(line.replace("^", "").split(" ", -1));
    List<String> before = words.subList(0, words.size() - 1);

    List<Candidate> found =
        completer.complete(
            Commands.forArguments(before).getCommandSpec(), before, words.get(before.size()));

    assertThat(String.join(" ", found.stream().map(Candidate::word).toList())).isEqualTo(expected);
  }
}
