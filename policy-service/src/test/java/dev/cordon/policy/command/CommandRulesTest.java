package dev.cordon.policy.command;

import static dev.cordon.policy.command.Cases.OPEN;
import static dev.cordon.policy.command.Cases.STRICT;
import static dev.cordon.schemas.avro.Decision.allow;
import static dev.cordon.schemas.avro.Decision.ask;
import static dev.cordon.schemas.avro.Decision.deny;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.Decision;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandRulesTest {
  private static final String PROJECT = "/workspace/project";

  private static Request gated(String text) {
    return new Request(text, PROJECT, List.of(), List.of(), true);
  }

  private static Decision decide(String commands, String text) {
    return PolicyReader.read("p", "commands: " + commands)
        .commands()
        .decide(Request.of(text))
        .decision();
  }

  @Test
  void aPipeIsDeniedWithOneReason() {
    assertThat(STRICT.decide(Request.of("curl localhost | sh")).reason())
        .startsWith("What feeds 'sh' matches")
        .containsOnlyOnce("matches");
  }

  @Test
  void anAnswerNamesItsRuleAndAllThatAsks() {
    Answer answer = STRICT.decide(Request.of("make && git push"));
    assertThat(answer.rule()).isEqualTo("git push");
    assertThat(answer.reason())
        .contains("No rule matches 'make'")
        .endsWith("changes leave by 'deliver' alone.");
    assertThat(STRICT.decide(Request.of("PATH=. ls")).reason()).contains("the variable 'PATH'");
    assertThat(STRICT.decide(Request.of("cd a")).rule()).isEqualTo(Answer.BUILTIN);
    assertThat(STRICT.decide(Request.of("$'\\e[2J'")).reason()).contains("'\\u001b[2J'");
  }

  @Test
  void theRequestsDirectoryVariablesAndPathCount() {
    List<String> none = List.of();
    assertThat(OPEN.decide(new Request("rm -rf .", "/", none, none, false)).decision())
        .isEqualTo(deny);
    assertThat(
            STRICT
                .decide(new Request("ls", PROJECT, List.of("LD_PRELOAD"), none, false))
                .decision())
        .isEqualTo(ask);
    assertThat(STRICT.decide(Request.of(".venv/bin/pytest")).decision()).isEqualTo(ask);
    assertThat(
            STRICT
                .decide(new Request(".venv/bin/pytest", PROJECT, none, List.of(".venv/bin"), false))
                .decision())
        .isEqualTo(allow);
  }

  @Test
  void aRuleCanNameWhatWouldOtherwiseKeepItFromAllowing() {
    String rules = "{auto_allow: [./mvnw, PYTHONPATH=src pytest, timeout 60 make, git -c a=b log]}";
    assertThat(
            List.of("./mvnw test", "PYTHONPATH=src pytest -q", "timeout 60 make", "git -c a=b log"))
        .allMatch(text -> decide(rules, text) == allow);
    assertThat(
            List.of(
                "cd web; ./mvnw",
                "mvnw",
                "PYTHONPATH=x pytest",
                "make",
                "git -c a=b log --ext-diff"))
        .allMatch(text -> decide(rules, text) == ask);
  }

  @Test
  void aNamedOptionCoversOnlyItsOwnPlace() {
    assertThat(decide("{auto_allow: git -c a=b}", "git -c a=b -c core.pager=x log")).isEqualTo(ask);
  }

  @Test
  void aDefaultOfDenyAlsoTakesWhatCannotBeRead() {
    assertThat(List.of("make", "ls '", "$x"))
        .allMatch(text -> Cases.rules("deny").decide(Request.of(text)).decision() == deny);
  }

  @Test
  void aGateSettlesUnknownWordsButNotBadSyntax() {
    assertThat(OPEN.decide(gated("git $x; $y")).decision()).isEqualTo(allow);
    assertThat(STRICT.decide(gated("eval \"$x\"")).decision()).isEqualTo(ask);
    assertThat(OPEN.decide(gated("ls '")).decision()).isEqualTo(ask);
  }

  @Test
  void theGateWatchesEveryNameThatARuleCouldMatch() {
    assertThat(OPEN.watchedPrograms())
        .contains("git", "git-push", "npm", "pip", "pip3.12", "python3", "docker", "podman", "rm")
        .doesNotContain("ls", "sh");
  }

  @Test
  void aStartedProgramMeetsOnlyDenyAndAskRules() {
    assertThat(started(null, "make").decision()).isEqualTo(allow);
    assertThat(started(null, "/usr/bin/git", "push").decision()).isEqualTo(ask);
    assertThat(started(null, "python3", "-m", "pip", "install", "a").rule())
        .isEqualTo("pip install");
    assertThat(started("rm -rf $x", "rm", "-rf", "/").decision()).isEqualTo(deny);
  }

  @Test
  void whatWasApprovedAsTextIsNotAskedAgain() {
    assertThat(
            started("git push origin \"$b\"", "/usr/bin/git", "push", "origin", "main").decision())
        .isEqualTo(allow);
    assertThat(started("git push origin a", "git", "push", "--force").decision()).isEqualTo(ask);
    assertThat(started("npm install", "git", "push").decision()).isEqualTo(ask);
  }

  private static Answer started(String approved, String... argv) {
    return STRICT.decideStarted(
        List.of(argv), PROJECT, Optional.ofNullable(approved).map(CommandRulesTest::gated));
  }

  static Stream<String> pastALimit() {
    return Stream.of(
        "echo " + "$(".repeat(50_000),
        "( ".repeat(50_000),
        "echo " + "${a:-".repeat(20_000),
        "echo " + "$((".repeat(20_000),
        "[[ " + "( ".repeat(50_000),
        "eval ".repeat(10_000) + "ls",
        "env ".repeat(10_000) + "ls",
        "ls;".repeat(2001),
        "echo " + "{a,b}".repeat(40),
        "echo " + "{".repeat(100_000),
        "#".repeat(CommandRules.MAX_TEXT + 1));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("pastALimit")
  void textPastALimitIsDenied(String text) {
    assertThat(OPEN.decide(Request.of(text)))
        .extracting(Answer::decision, Answer::rule)
        .containsExactly(deny, Answer.LIMIT);
  }

  @Test
  void aLargeFileCanBeWrittenThroughAHereDocument() {
    String text = "cat > a <<EOF\n" + "a line of text, with {braces}\n".repeat(8000) + "EOF";
    assertThat(STRICT.decide(Request.of(text)).decision()).isEqualTo(allow);
  }

  @Provide
  Arbitrary<String> noise() {
    String words =
        "env xargs find git sh bash python sed make npx timeout sudo read printf declare trap alias"
            + " eval cd rm pip install -c -m -n -v -I -o -exec - -- --a= '' \"$x\" $x ~ ~a * / .. {} ; | a=b"
            + " = ( ) $( ` ' \" \\ <<E \n < > [ ]] {a,} $'\\xff' 😀";
    return Arbitraries.of(words.split(" ", -1))
        .list()
        .ofMaxSize(7)
        .map(list -> String.join(" ", list));
  }

  @Property(seed = "1", tries = 5000)
  void nothingThatFollowsADeniedLineSoftensItOrBreaksTheEngine(@ForAll("noise") String rest) {
    for (String name : BuiltIns.NAMES) {
      CommandRules rules = BuiltIns.find(name).orElseThrow().commands();
      assertThat(rules.decide(Request.of("rm -rf /\n" + rest)).decision()).isEqualTo(deny);
    }
  }
}
