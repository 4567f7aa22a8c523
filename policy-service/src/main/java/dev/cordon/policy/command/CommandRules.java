package dev.cordon.policy.command;

import dev.cordon.platform.document.Sizes;
import dev.cordon.policy.rule.Match;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.avro.Decision;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A policy's {@code commands} section. Safe to share between threads.
 *
 * @param fallback the decision for a program that no rule matches
 */
public record CommandRules(
    Decision fallback, List<Permission> allow, List<Restriction> ask, List<Restriction> deny) {
  /** The most characters that a command's text may have. */
  public static final int MAX_TEXT = 256 * 1024;

  /** Decides a command from its text. The strictest answer for any part of it wins. */
  public Answer decide(Request request) {
    try {
      return new Judge(this, survey(request), request).answer();
    } catch (TooComplex e) {
      return Reasons.pastLimit(e);
    }
  }

  /** The file names of the programs that must wait for {@link #decideStarted} when they start. */
  public Set<String> watchedPrograms() {
    return Stream.concat(deny.stream(), ask.stream())
        .filter(rule -> !rule.isPipe())
        .flatMap(rule -> rule.programNames().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * Decides a program that a running command starts, by the deny and ask rules alone.
   *
   * @param argv the program's path, then its arguments
   * @param approved the command, if a person approved it; what its text showed is not asked again
   */
  public Answer decideStarted(List<String> argv, String cwd, Optional<Request> approved) {
    try {
      List<Invocation> calls = Survey.of(argv, cwd).invocations();
      List<Invocation> shown = approved.map(text -> survey(text).invocations()).orElse(List.of());
      for (Invocation call : calls) {
        for (Restriction rule : deny) {
          if (rule.match(call) == Match.YES) {
            return Reasons.matched(Decision.deny, rule, call);
          }
        }
      }
      for (Invocation call : calls) {
        for (Restriction rule : ask) {
          if (rule.match(call) == Match.YES
              && shown.stream()
                  .noneMatch(seen -> rule.match(seen) != Match.NO && seen.couldBe(call))) {
            return Reasons.matched(Decision.ask, rule, call);
          }
        }
      }
      return new Answer(
          Decision.allow,
          Answer.STARTED,
          "No rule stands against it that was not already approved.");
    } catch (TooComplex e) {
      return Reasons.pastLimit(e);
    }
  }

  private static Survey survey(Request request) {
    if (request.text().length() > MAX_TEXT) {
      throw new TooComplex("it is longer than " + Sizes.format(MAX_TEXT));
    }
    return Survey.of(request.text(), request.cwd(), request.envNames());
  }
}
