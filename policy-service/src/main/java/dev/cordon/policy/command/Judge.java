package dev.cordon.policy.command;

import dev.cordon.policy.rule.Match;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.rule.Trust;
import dev.cordon.policy.survey.Doubt;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.avro.Decision;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Weighs one surveyed command. Of equally strict answers, the one that says most comes first. */
final class Judge {
  private static final List<Decision> STRICTEST_FIRST =
      List.of(Decision.deny, Decision.ask, Decision.allow);

  private final CommandRules rules;
  private final Survey survey;
  private final Trust trust;
  private final boolean gated;
  private final List<Answer> answers = new ArrayList<>();

  Judge(CommandRules rules, Survey survey, Request request) {
    this.rules = rules;
    this.survey = survey;
    this.trust = new Trust(request.path(), survey.variables());
    this.gated = request.gated();
  }

  Answer answer() {
    List<Invocation> unrestricted = new ArrayList<>();
    for (Invocation call : survey.invocations()) {
      first(rules.deny(), call, Match.YES)
          .map(rule -> Reasons.matched(Decision.deny, rule, call))
          .or(
              () ->
                  first(rules.ask(), call, Match.YES)
                      .map(rule -> Reasons.matched(Decision.ask, rule, call)))
          .ifPresentOrElse(answer -> add(answer, call), () -> unrestricted.add(call));
    }
    survey.doubts().forEach(doubt -> answers.add(Reasons.doubt(decisionFor(doubt), doubt)));
    for (Invocation call : unrestricted) {
      first(rules.deny(), call, Match.MAYBE)
          .or(() -> first(rules.ask(), call, Match.MAYBE))
          .ifPresent(rule -> answers.add(Reasons.mayMatch(rule, call)));
    }
    unrestricted.stream().filter(this::needsRule).map(this::permit).forEach(answers::add);
    Answer strictest =
        answers.stream()
            .min(Comparator.comparing(answer -> STRICTEST_FIRST.indexOf(answer.decision())))
            .orElse(
                new Answer(
                    Decision.allow,
                    Answer.BUILTIN,
                    "It touches only the shell, so it needs no rule."));
    return Reasons.withOthers(strictest, answers);
  }

  /** In {@code a | sh}, the shell's unknown script matches as the shell did, and is no news. */
  private void add(Answer answer, Invocation call) {
    Predicate<Answer> same =
        earlier -> earlier.decision() == answer.decision() && earlier.rule().equals(answer.rule());
    if (call.program().isKnown() || answers.stream().noneMatch(same)) {
      answers.add(answer);
    }
  }

  /** A gate settles a rule when the words are known, but it cannot see a pipe. */
  private Optional<Restriction> first(List<Restriction> list, Invocation call, Match wanted) {
    return list.stream()
        .filter(rule -> wanted == Match.YES || !gated || rule.isPipe())
        .filter(rule -> rule.match(call) == wanted)
        .findFirst();
  }

  private Decision decisionFor(Doubt doubt) {
    boolean gateSettlesIt = gated && doubt.kind() == Doubt.Kind.UNKNOWN;
    return rules.fallback() == Decision.allow && !gateSettlesIt ? Decision.ask : rules.fallback();
  }

  private boolean needsRule(Invocation call) {
    return switch (call.role()) {
      case BUILTIN, STARTED -> false;
      case FUNCTION -> survey.unset().contains(call.program().text());
      case WRAPPER -> !trust.covers(call);
      case PROGRAM -> true;
    };
  }

  private Answer permit(Invocation call) {
    for (Permission rule : rules.allow()) {
      if (rule.allows(call, trust)) {
        return Reasons.allowed(rule, call);
      }
    }
    Optional<String> nearMiss =
        rules.allow().stream()
            .flatMap(
                rule ->
                    rule.objection(call, trust).map(why -> Reasons.nearMiss(rule, why)).stream())
            .findFirst();
    return Reasons.unlisted(rules.fallback(), call, nearMiss);
  }
}
