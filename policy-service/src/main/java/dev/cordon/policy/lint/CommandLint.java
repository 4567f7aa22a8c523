package dev.cordon.policy.lint;

import static dev.cordon.platform.document.InputError.quote;
import static dev.cordon.policy.lint.Remark.Kind.shadowed;
import static dev.cordon.policy.lint.Remark.Kind.wide;

import dev.cordon.policy.command.CommandRules;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.rule.Rule;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.avro.Decision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The remarks on a policy's {@code commands} section. */
final class CommandLint {
  private static final String ALLOW = "commands.auto_allow";
  private static final String ASK = "commands.require_approval";
  private static final String DENY = "commands.deny";

  private final CommandRules rules;
  private final Written written;

  /** Every rule is held against every other, so its samples are parsed once. */
  private final Map<String, List<Survey>> samples = new HashMap<>();

  CommandLint(CommandRules rules, Written written) {
    this.rules = rules;
    this.written = written;
  }

  void check() {
    for (Permission rule : own(rules.allow(), Permission::rule, ALLOW)) {
      shadowOf(rule.rule(), rules.deny(), DENY)
          .or(() -> shadowOf(rule.rule(), rules.ask(), ASK))
          .or(() -> allowedAnyway(rule))
          .ifPresentOrElse(
              why -> written.remark(shadowed, ALLOW, rule.rule().text(), why), () -> width(rule));
    }
    for (Restriction rule : own(rules.ask(), Restriction::rule, ASK)) {
      shadowOf(rule.rule(), rules.deny(), DENY)
          .or(() -> repeated(rule, rules.ask()))
          .ifPresent(why -> written.remark(shadowed, ASK, rule.rule().text(), why));
    }
    for (Restriction rule : own(rules.deny(), Restriction::rule, DENY)) {
      repeated(rule, rules.deny())
          .ifPresent(why -> written.remark(shadowed, DENY, rule.rule().text(), why));
    }
  }

  private <T> List<T> own(List<T> list, Function<T, Rule> rule, String key) {
    Set<String> texts = written.texts(key);
    return list.stream().filter(each -> texts.contains(rule.apply(each).text())).toList();
  }

  private Optional<String> shadowOf(Rule rule, List<Restriction> stricter, String key) {
    return stricter.stream()
        .filter(other -> covers(other, rule))
        .findFirst()
        .map(
            other ->
                "%s under %s covers it, and the stricter rule always wins%s"
                    .formatted(
                        quote(other.rule().text()),
                        key,
                        key.equals(ASK) ? "; give that rule an 'except'." : "."));
  }

  /** A narrower rule that comes first still gives its own reason, and is left alone for that. */
  private Optional<String> repeated(Restriction rule, List<Restriction> list) {
    int at = list.indexOf(rule);
    return IntStream.range(0, list.size())
        .filter(other -> other != at && covers(list.get(other), rule.rule()))
        .filter(
            other ->
                other < at
                    || (rule.rule().reason().isEmpty() && !covers(rule, list.get(other).rule())))
        .mapToObj(other -> coveredBy(list.get(other).rule()))
        .findFirst();
  }

  private Optional<String> allowedAnyway(Permission rule) {
    if (rules.fallback() == Decision.allow) {
      return Optional.of("commands.default is auto_allow, so this list limits nothing.");
    }
    List<Permission> list = rules.allow();
    int at = list.indexOf(rule);
    return IntStream.range(0, list.size())
        .filter(other -> other != at && covers(list.get(other), rule.rule()))
        .filter(other -> other < at || !covers(rule, list.get(other).rule()))
        .mapToObj(other -> coveredBy(list.get(other).rule()))
        .findFirst();
  }

  private static String coveredBy(Rule other) {
    return quote(other.text()) + " in the same list covers it already.";
  }

  /** Only a command that the whole policy allows is held against a rule. */
  private void width(Permission rule) {
    Reach.runners(rule)
        .filter(this::isAllowed)
        .findFirst()
        .map(
            example ->
                "It allows any code, as by " + quote(example) + "; name more of the command.")
        .or(
            () ->
                Reach.surprises(rule)
                    .filter(this::isAllowed)
                    .findFirst()
                    .map(
                        example ->
                            "A rule covers any words after its own, so it also allows "
                                + quote(example)
                                + "."))
        .ifPresent(message -> written.remark(wide, ALLOW, rule.rule().text(), message));
  }

  private boolean isAllowed(String command) {
    return rules.decide(Request.of(command, true)).decision() == Decision.allow;
  }

  /** An exception that starts with the rule's words leaves the rule something to decide. */
  private boolean covers(Restriction wider, Rule rule) {
    return samplesOf(rule).stream().allMatch(command -> Reach.restricts(wider, command))
        && wider.rule().exceptions().stream().noneMatch(text -> text.startsWith(rule.text()));
  }

  private boolean covers(Permission wider, Rule rule) {
    return wider.rule().exceptions().isEmpty()
        && samplesOf(rule).stream().allMatch(command -> Reach.allows(wider, command));
  }

  private List<Survey> samplesOf(Rule rule) {
    return samples.computeIfAbsent(rule.text(), unused -> Reach.samples(rule));
  }
}
