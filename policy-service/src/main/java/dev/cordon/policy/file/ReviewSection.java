package dev.cordon.policy.file;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.policy.change.PathPattern;
import dev.cordon.policy.change.ReviewRules;
import dev.cordon.policy.change.ReviewRules.AutoApproval;
import dev.cordon.policy.change.ReviewRules.Quorum;
import dev.cordon.policy.change.ReviewRules.Sensitive;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.SelfApproval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a policy's {@code review} section, and writes it with its defaults filled in. */
final class ReviewSection {
  static final List<String> KEYS =
      List.of(
          "approvals",
          "group",
          "self_approval",
          "sensitive_kinds",
          "sensitive_paths",
          "sensitive_approvals",
          "sensitive_group",
          "required_checks",
          "validate",
          "auto_approve",
          "draft_pull_request",
          "timeout");

  private static final String OTHER = "other";
  private static final int MOST_APPROVALS = 10;
  private static final int MOST_RULES = 100;
  private static final Map<String, List<PathPattern>> KINDS = kinds();

  private ReviewSection() {}

  static ReviewRules read(Mapping review) {
    return new ReviewRules(
        quorum(review.get("approvals"), review.get("group"), Quorum.ANYONE),
        review
            .get("self_approval")
            .map(it -> SelfApproval.valueOf(it.oneOf("all", "actions", "none")))
            .orElse(SelfApproval.all),
        sensitive(review),
        review.list("required_checks").stream()
            .map(TaskReader::command)
            .map(String::strip)
            .distinct()
            .toList(),
        review.get("validate").map(Value::bool).orElse(false),
        review.list("auto_approve").stream().map(ReviewSection::autoApproval).distinct().toList(),
        review.get("draft_pull_request").map(Value::bool).orElse(false));
  }

  /**
   * Every kind's patterns are written out, so a pinned policy does not change with Cordon's lists.
   */
  static List<String> lines(ReviewRules rules) {
    List<String> lines = new ArrayList<>(lines("  ", rules.quorum()));
    lines.add("  self_approval: " + rules.selfApproval());
    lines.add("  sensitive_kinds: []");
    lines.add("  sensitive_paths:" + (rules.sensitive().isEmpty() ? " []" : ""));
    for (Sensitive rule : rules.sensitive()) {
      lines.add("    - kind: " + PolicyWriter.scalar(rule.kind()));
      lines.add(
          rule.patterns().stream()
              .map(pattern -> PolicyWriter.scalar(pattern.text()))
              .collect(Collectors.joining(", ", "      paths: [", "]")));
      lines.addAll(lines("      ", rule.quorum()));
    }
    lines.add("  validate: " + rules.validate());
    lines.add("  auto_approve:" + (rules.autoApprove().isEmpty() ? " []" : ""));
    for (AutoApproval rule : rules.autoApprove()) {
      lines.add("    - repo: " + PolicyWriter.scalar(rule.repo().location()));
      lines.add("      risk: " + rule.risk());
    }
    lines.add("  draft_pull_request: " + rules.draft());
    return lines;
  }

  private static List<String> lines(String indent, Quorum quorum) {
    return Stream.concat(
            Stream.of(indent + "approvals: " + quorum.approvals()),
            quorum.group().map(group -> indent + "group: " + PolicyWriter.scalar(group)).stream())
        .toList();
  }

  private static List<Sensitive> sensitive(Mapping review) {
    Quorum usual =
        quorum(review.get("sensitive_approvals"), review.get("sensitive_group"), Quorum.ANYONE);
    Set<String> kinds = new LinkedHashSet<>(KINDS.keySet());
    review
        .get("sensitive_kinds")
        .ifPresent(
            list -> kinds.retainAll(list.list().stream().map(ReviewSection::knownKind).toList()));
    List<Sensitive> rules = new ArrayList<>();
    List<PathPattern> bare = new ArrayList<>();
    for (Value item : review.list("sensitive_paths")) {
      if (!item.isMapping()) {
        bare.add(PathReader.pattern(item));
      } else if (rules.size() < MOST_RULES) {
        rules.add(rule(item, usual));
      } else {
        throw item.error(
            item.label() + " has over " + MOST_RULES + " rules; give each rule a list of paths");
      }
    }
    if (!bare.isEmpty()) {
      rules.add(new Sensitive(OTHER, bare.stream().distinct().toList(), usual));
    }
    review.list("sensitive_paths").stream()
        .filter(item -> item.isMapping() && !item.entries().containsKey("paths"))
        .forEach(item -> kinds.remove(rule(item, usual).kind()));
    kinds.forEach(kind -> rules.add(new Sensitive(kind, patternsOf(kind), usual)));
    return List.copyOf(rules);
  }

  /** A rule with no paths sets who approves one of the default kinds. */
  private static Sensitive rule(Value item, Quorum usual) {
    Mapping fields = item.mapping("kind", "paths", "approvals", "group");
    Quorum quorum = quorum(fields.get("approvals"), fields.get("group"), usual);
    if (!item.entries().containsKey("paths") && fields.get("kind").isPresent()) {
      String kind = knownKind(fields.require("kind"));
      return new Sensitive(kind, patternsOf(kind), quorum);
    }
    List<PathPattern> patterns =
        fields.list("paths").stream().map(PathReader::pattern).distinct().toList();
    if (patterns.isEmpty()) {
      throw item.error(
          "a rule in " + item.label() + " needs 'paths', or a default 'kind' and no 'paths'");
    }
    return new Sensitive(fields.get("kind").map(TokenOrder::name).orElse(OTHER), patterns, quorum);
  }

  private static Quorum quorum(Optional<Value> approvals, Optional<Value> group, Quorum usual) {
    int number = approvals.map(Value::integer).orElse(usual.approvals());
    if (number < 1 || number > MOST_APPROVALS) {
      Value value = approvals.orElseThrow();
      throw value.error(
          value.label()
              + " is from 1 to "
              + MOST_APPROVALS
              + "; for none, write a rule in 'review.auto_approve'");
    }
    return new Quorum(number, group.map(TokenOrder::name).or(usual::group));
  }

  private static AutoApproval autoApproval(Value item) {
    Mapping fields = item.mapping("repo", "risk");
    Value repo = fields.require("repo");
    return new AutoApproval(
        Remote.tryParse(repo.text())
            .filter(unused -> !repo.text().contains("*"))
            .orElseThrow(
                () ->
                    repo.error(
                        repo.label()
                            + " must be one repository's URL or absolute path, with no '*'")),
        Risk.valueOf(fields.require("risk").oneOf("low", "medium", "high")));
  }

  private static String knownKind(Value value) {
    return value.oneOf(KINDS.keySet().toArray(String[]::new));
  }

  private static List<PathPattern> patternsOf(String kind) {
    return Objects.requireNonNull(KINDS.get(kind));
  }

  private static Map<String, List<PathPattern>> kinds() {
    Map<String, List<PathPattern>> kinds = new LinkedHashMap<>();
    Document.parse("sensitive kinds", BuiltIns.resource("presets/sensitive-kinds.yaml"))
        .entries()
        .forEach(
            (kind, list) ->
                kinds.put(kind, list.list().stream().map(PathReader::pattern).toList()));
    return Collections.unmodifiableMap(kinds);
  }
}
