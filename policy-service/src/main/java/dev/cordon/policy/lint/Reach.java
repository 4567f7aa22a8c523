package dev.cordon.policy.lint;

import dev.cordon.policy.rule.Match;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.rule.Rule;
import dev.cordon.policy.rule.Trust;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tries commands against a rule, to learn what it covers from the engine itself. */
public final class Reach {
  /** Stands for a word that no rule names. */
  static final String OTHER = "ANYTHING";

  /** Words after a program that make it run whatever its caller likes. */
  private static final Map<String, List<String>> RUNNERS =
      table(
          "sh bash dash zsh ksh python python2 python3: -c CODE, FILE",
          "python python2 python3: -m MODULE",
          "node perl ruby php lua source . sudo doas su npx bunx uvx ssh watch: FILE",
          "perl ruby lua: -e CODE",
          "awk gawk mawk: 'BEGIN{system(\"CODE\")}'",
          "java: FILE, -jar FILE",
          "npm pnpm yarn: exec PROGRAM, run SCRIPT",
          "pnpm yarn: dlx PACKAGE",
          "bun deno go cargo uv poetry pipenv pipx pdm hatch docker podman: run PROGRAM",
          "bundle docker podman kubectl: exec PROGRAM",
          "mvn ./mvnw: exec:exec -Dexec.executable=PROGRAM",
          "make: -f FILE",
          "git: config alias.x '!CODE', bisect run PROGRAM, submodule foreach CODE");

  /** Words after a program that looks harmless, by which it destroys or sends out. */
  private static final Map<String, List<String>> SURPRISES =
      table(
          "git: branch -D main, tag -d v1, stash clear, remote set-url origin URL, checkout -- .,"
              + " reset --hard, clean -fdx, push --force",
          "find: . -delete",
          "sed: -i 1d FILE, -n -i 1p FILE",
          "sort: -o FILE",
          "npm pnpm yarn: publish, install PACKAGE",
          "pip pip3: install PACKAGE");

  /** Programs that act on every operand, so that naming one limits nothing. */
  private static final Set<String> MANY_OPERANDS =
      Set.of(
          "rm", "rmdir", "mv", "cp", "chmod", "chown", "tee", "truncate", "curl", "wget", "kill");

  private Reach() {}

  /** A command that the rule allows and that runs any code, if there is one. */
  public static Optional<String> runsAnything(Permission rule) {
    return examples(rule, RUNNERS).findFirst();
  }

  /** Commands that the rule allows, and that its author would hardly expect it to. */
  static Stream<String> surprises(Permission rule) {
    String text = rule.rule().text();
    boolean namesOperand =
        MANY_OPERANDS.contains(program(rule))
            && Stream.of(text.split(" ", -1)).skip(1).anyMatch(word -> !word.startsWith("-"))
            && !text.contains("...");
    return Stream.concat(
        examples(rule, SURPRISES),
        Stream.of(text + " " + OTHER).filter(more -> namesOperand && allows(rule, more)));
  }

  static Stream<String> runners(Permission rule) {
    return examples(rule, RUNNERS);
  }

  /** The shortest command that a rule covers, and one with more words wherever it takes them. */
  static List<Survey> samples(Rule rule) {
    String text = rule.text();
    String gap = "(?<=\\s)\\.\\.\\.(?=\\s|$)";
    return List.of(
        survey(text.replaceAll(gap, "")), survey(text.replaceAll(gap, OTHER) + " " + OTHER));
  }

  static boolean allows(Permission rule, String command) {
    return allows(rule, survey(command));
  }

  static boolean allows(Permission rule, Survey survey) {
    Trust trust = new Trust(List.of(), survey.variables());
    return survey.invocations().stream().limit(1).anyMatch(call -> rule.allows(call, trust));
  }

  static boolean restricts(Restriction rule, Survey survey) {
    return survey.invocations().stream().anyMatch(call -> rule.match(call) == Match.YES);
  }

  private static Stream<String> examples(Permission rule, Map<String, List<String>> table) {
    String program = program(rule);
    return table.getOrDefault(program, List.of()).stream()
        .map(words -> program + " " + words)
        .filter(command -> !command.equals(rule.rule().text()) && allows(rule, command));
  }

  private static String program(Permission rule) {
    return rule.rule().text().split("\\s", 2)[0];
  }

  private static Survey survey(String command) {
    return Survey.of(command, SandboxPath.PROJECT.value(), List.of());
  }

  private static Map<String, List<String>> table(String... rows) {
    Map<String, List<String>> table = new HashMap<>();
    for (String row : rows) {
      String[] halves = row.split(": ", 2);
      for (String program : halves[0].split(" ", -1)) {
        table
            .computeIfAbsent(program, unused -> new ArrayList<>())
            .addAll(List.of(halves[1].split(", ", -1)));
      }
    }
    return table;
  }
}
