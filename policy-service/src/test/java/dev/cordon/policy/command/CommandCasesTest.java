package dev.cordon.policy.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.document.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

class CommandCasesTest {
  static Stream<Map<String, String>> listed() {
    return Cases.FILE.list("cases").stream().map(Value::textMap);
  }

  @ParameterizedTest
  @MethodSource("listed")
  void eachListedCaseIsDecidedAsListedWithOrWithoutAGate(Map<String, String> listed) {
    for (boolean gated : List.of(false, true)) {
      Request request =
          new Request(listed.get("command"), "/workspace/project", List.of(), List.of(), gated);
      check(request, listed.get("strict"), listed.get("open"));
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/cases/kinds.tsv", delimiter = '\t', quoteCharacter = '§')
  void soIsTheWholeKindOfEach(String strict, String open, String text) {
    check(Request.of(text.replace('⏎', '\n').replace('→', '\t')), strict, open);
  }

  private static void check(Request request, String strict, String open) {
    Answer underStrict = Cases.STRICT.decide(request);
    Answer underOpen = Cases.OPEN.decide(request);
    assertThat(underStrict.decision() + " " + underOpen.decision())
        .as("%s: %s / %s", request.text(), underStrict.reason(), underOpen.reason())
        .isEqualTo(strict + " " + open);
  }
}
