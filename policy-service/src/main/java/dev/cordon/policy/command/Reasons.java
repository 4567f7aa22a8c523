package dev.cordon.policy.command;

import static dev.cordon.platform.document.InputError.quote;

import dev.cordon.policy.rule.Match;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.rule.Rule;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.survey.Doubt;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.schemas.avro.Decision;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words each answer for the agent and the reviewer. A command's words are always quoted. */
final class Reasons {
  private static final int MOST_LISTED = 5;
  private static final Restriction PUSH = new Restriction(Rule.of("git push"));
  private static final String ON_PUSHING =
      " Approving a push grants no network and no credential: changes leave by 'deliver' alone.";

  private Reasons() {}

  static Answer matched(Decision decision, Restriction restriction, Invocation call) {
    Rule rule = restriction.rule();
    String subject = restriction.isPipe() ? "What feeds " + shown(call) : shown(call);
    String list = decision == Decision.deny ? "deny" : "require_approval";
    return answer(
        decision, rule.text(), subject + " matches the " + list + " rule " + named(rule), call);
  }

  static Answer mayMatch(Restriction restriction, Invocation call) {
    Rule rule = restriction.rule();
    String reason =
        shown(call) + " has words that are known only when it runs, and may match the rule ";
    return answer(Decision.ask, rule.text(), reason + named(rule), call);
  }

  static Answer allowed(Permission permission, Invocation call) {
    Rule rule = permission.rule();
    return answer(
        Decision.allow,
        rule.text(),
        shown(call) + " matches the auto_allow rule " + named(rule),
        call);
  }

  static String nearMiss(Permission permission, String objection) {
    return " The rule %s does not cover it, since %s can make it run other code."
        .formatted(quote(permission.rule().text()), objection);
  }

  static Answer unlisted(Decision fallback, Invocation call, Optional<String> nearMiss) {
    String reason =
        "No rule matches %s, and the default is to %s.".formatted(shown(call), fallback);
    return answer(
        fallback,
        Answer.DEFAULT,
        reason + (fallback == Decision.allow ? "" : nearMiss.orElse("")),
        call);
  }

  static Answer doubt(Decision decision, Doubt doubt) {
    return doubt.kind() == Doubt.Kind.UNPARSED
        ? new Answer(
            decision, Answer.UNPARSED, "The text does not parse as Bash: " + doubt.why() + ".")
        : new Answer(
            decision,
            Answer.UNKNOWN,
            "The text does not show all that it runs: " + doubt.why() + ".");
  }

  static Answer pastLimit(TooComplex limit) {
    return new Answer(
        Decision.deny,
        Answer.LIMIT,
        "The command cannot be decided: " + limit.getMessage() + ". Split it up.");
  }

  /** One approval covers the whole command, so the reviewer is told of all else that asks. */
  static Answer withOthers(Answer main, List<Answer> all) {
    if (main.decision() == Decision.allow) {
      return main;
    }
    List<String> reasons =
        all.stream()
            .filter(answer -> answer.decision() == main.decision())
            .map(Answer::reason)
            .distinct()
            .toList();
    String listed = reasons.stream().limit(MOST_LISTED).collect(Collectors.joining(" "));
    boolean pushes = reasons.stream().anyMatch(reason -> reason.contains(ON_PUSHING));
    String more =
        reasons.size() > MOST_LISTED ? " And " + (reasons.size() - MOST_LISTED) + " more." : "";
    return new Answer(
        main.decision(),
        main.rule(),
        listed.replace(ON_PUSHING, "") + more + (pushes ? ON_PUSHING : ""));
  }

  private static Answer answer(Decision decision, String rule, String reason, Invocation call) {
    boolean pushes = decision == Decision.ask && PUSH.match(call) != Match.NO;
    return new Answer(decision, rule, pushes ? reason + ON_PUSHING : reason);
  }

  private static String named(Rule rule) {
    return quote(rule.text()) + "." + rule.reason().map(reason -> " " + reason).orElse("");
  }

  private static String shown(Invocation call) {
    return quote(call.toString());
  }
}
