package dev.cordon.policy.file;

import static dev.cordon.platform.document.InputError.quote;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.policy.command.CommandRules;
import dev.cordon.policy.rule.Match;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.rule.Rule;
import dev.cordon.policy.rule.Trust;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.survey.Doubt;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Reads one list of rules, writes out its presets, and holds each rule to its examples. */
final class RuleReader<R> {
  private static final int LONGEST = 1000;
  private static final String PRESET = "preset:";

  private final Map<Rule, R> rules = new LinkedHashMap<>();
  private final List<String> presets;
  private final Function<Rule, R> compile;
  private final BiPredicate<R, Survey> covers;

  private RuleReader(
      List<String> presets, Function<Rule, R> compile, BiPredicate<R, Survey> covers) {
    this.presets = presets;
    this.compile = compile;
    this.covers = covers;
  }

  static CommandRules commands(Mapping section) {
    return new CommandRules(
        DecisionWords.OF_ACTIONS.fallback(section, Decision.ask),
        new RuleReader<>(Presets.ALLOWING, Permission::new, RuleReader::allows)
            .read(section.list("auto_allow")),
        restrictions(section.list("require_approval")),
        restrictions(section.list("deny")));
  }

  private static List<Restriction> restrictions(List<Value> items) {
    return new RuleReader<>(Presets.RESTRICTING, Restriction::new, RuleReader::restricts)
        .read(items);
  }

  private static boolean allows(Permission rule, Survey survey) {
    Trust trust = new Trust(List.of(), survey.variables());
    return survey.invocations().stream().anyMatch(call -> rule.allows(call, trust));
  }

  private static boolean restricts(Restriction rule, Survey survey) {
    return survey.invocations().stream().anyMatch(call -> rule.match(call) == Match.YES);
  }

  private List<R> read(List<Value> items) {
    for (Value item : items) {
      if (!item.isMapping() && item.text().strip().startsWith(PRESET)) {
        read(Presets.find(item, item.text().strip().substring(PRESET.length()).strip(), presets));
      } else if (!item.isMapping()) {
        add(item, Rule.of(text(item)));
      } else if (item.entries().keySet().equals(Set.of("preset"))) {
        read(Presets.find(item, item.mapping("preset").require("preset").text(), presets));
      } else {
        described(item.mapping("rule", "reason", "except", "matches", "does_not_match"));
      }
    }
    return List.copyOf(rules.values());
  }

  private void described(Mapping item) {
    Optional<String> reason = item.get("reason").map(RuleReader::text);
    List<String> exceptions = item.list("except").stream().map(RuleReader::text).toList();
    List<R> group = new ArrayList<>();
    for (Value text : item.require("rule").list()) {
      group.add(add(text, new Rule(text(text), exceptions, reason)));
    }
    for (Value example : item.list("matches")) {
      if (!isCovered(group, example)) {
        throw example.error(
            "the rule does not match its example " + quote(example.text()) + "; mend one of them");
      }
    }
    for (Value example : item.list("does_not_match")) {
      if (isCovered(group, example)) {
        throw example.error(
            "the rule matches " + quote(example.text()) + ", which it should not; narrow it");
      }
    }
  }

  private R add(Value at, Rule rule) {
    try {
      if (rule.text().startsWith(PRESET)) {
        throw new IllegalArgumentException("names a preset; make that an item of its own");
      }
      if (Presets.ALLOWING.contains(rule.text()) || Presets.RESTRICTING.contains(rule.text())) {
        throw new IllegalArgumentException("is a preset's name; write " + PRESET + rule.text());
      }
      return rules.computeIfAbsent(rule, compile);
    } catch (IllegalArgumentException e) {
      throw at.error("the rule " + quote(rule.text()) + " " + e.getMessage());
    }
  }

  private boolean isCovered(List<R> group, Value example) {
    Survey survey;
    try {
      survey = Survey.of(text(example), SandboxPath.PROJECT.value(), List.of());
    } catch (TooComplex e) {
      throw example.error("the example cannot be decided: " + e.getMessage());
    }
    for (Doubt doubt : survey.doubts()) {
      if (doubt.kind() == Doubt.Kind.UNPARSED) {
        throw example.error("the example does not parse: " + doubt.why());
      }
    }
    return group.stream().anyMatch(rule -> covers.test(rule, survey));
  }

  private static String text(Value value) {
    String text = value.text().strip();
    if (text.isEmpty() || text.length() > LONGEST) {
      throw value.error(
          "each text in " + value.label() + " has from 1 to " + LONGEST + " characters");
    }
    return text;
  }
}
