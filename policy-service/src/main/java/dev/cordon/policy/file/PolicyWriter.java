package dev.cordon.policy.file;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.Sizes;
import dev.cordon.policy.change.ChangeRules;
import dev.cordon.policy.command.CommandRules;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.rule.Rule;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes the expanded form. Its bytes are what a digest pins, so no library's idea of layout has a
 * say in them.
 */
final class PolicyWriter {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null)$)[A-Za-z/][\\w ./|*~=+-]*+(?<! )");

  private final StringBuilder yaml = new StringBuilder();

  private PolicyWriter() {}

  static String write(Policy policy) {
    PolicyWriter out = new PolicyWriter();
    ChangeRules changes = policy.changes();
    Policy.Limits limits = policy.limits();
    out.line("version: " + PolicyReader.VERSION);
    out.line("workspace:");
    policy.lifetime().workspaceLines().forEach(out::line);
    policy.repoRef().ifPresent(ref -> out.line("  repo_ref: " + scalar(ref)));
    out.list("writable_paths", changes.writable());
    out.list("readonly_paths", changes.readonly());
    out.list("scratch_paths", policy.scratch());
    out.list("hidden_paths", policy.hidden());
    out.line("sandbox:");
    out.line("  runtime: " + policy.enclosure().runtime());
    policy.enclosure().image().ifPresent(image -> out.line("  image: " + scalar(image)));
    out.line("  record_reads: " + policy.enclosure().recordsReads());
    out.line("  preview_ports: " + policy.enclosure().previewPorts());
    policy.lifetime().sandboxLines(PolicyWriter::scalar).forEach(out::line);
    out.commands(policy.commands());
    EgressWriter.write(policy.egress()).forEach(out::line);
    if (policy.providerTools()) {
      out.line("agent:");
      out.line("  provider_tools: true");
    }
    McpWriter.write(policy.mcp()).forEach(out::line);
    out.line("limits:");
    out.line("  command_timeout: " + Durations.format(limits.command()));
    out.line("  run_timeout: " + Durations.format(limits.run()));
    out.line("  approval_timeout: " + Durations.format(limits.approval()));
    out.line("  output: " + Sizes.format(limits.output()));
    policy.allowance().lines().forEach(line -> out.line("  " + line));
    policy
        .lifetime()
        .evidence()
        .ifPresent(time -> out.line("evidence:\n  retention: " + Durations.format(time)));
    out.line("artifacts:");
    out.list("capture", policy.artifacts());
    out.line("review:");
    ReviewSection.lines(changes.review()).forEach(out::line);
    out.list("required_checks", changes.review().requiredChecks());
    out.line("  timeout: " + Durations.format(limits.review()));
    return out.yaml.toString();
  }

  private void commands(CommandRules commands) {
    line("commands:");
    line("  default: " + DecisionWords.OF_ACTIONS.of(commands.fallback()));
    rules("auto_allow", commands.allow().stream().map(Permission::rule).toList());
    rules("require_approval", commands.ask().stream().map(Restriction::rule).toList());
    rules("deny", commands.deny().stream().map(Restriction::rule).toList());
  }

  private void rules(String key, List<Rule> rules) {
    line("  " + key + (rules.isEmpty() ? ": []" : ":"));
    for (Rule rule : rules) {
      boolean bare = rule.exceptions().isEmpty() && rule.reason().isEmpty();
      line((bare ? "    - " : "    - rule: ") + scalar(rule.text()));
      if (!rule.exceptions().isEmpty()) {
        line("      except:");
        rule.exceptions().forEach(exception -> line("        - " + scalar(exception)));
      }
      rule.reason().ifPresent(reason -> line("      reason: " + scalar(reason)));
    }
  }

  private void list(String key, List<?> items) {
    line("  " + key + (items.isEmpty() ? ": []" : ":"));
    items.forEach(item -> line("    - " + scalar(item.toString())));
  }

  private void line(String text) {
    yaml.append(text).append('\n');
  }

  static String scalar(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : text.codePoints()
            .mapToObj(PolicyWriter::escaped)
            .collect(Collectors.joining("", "\"", "\""));
  }

  private static String escaped(int c) {
    if (c == '"' || c == '\\') {
      return "\\" + (char) c;
    }
    if (c >= ' ' && c <= '~') {
      return Character.toString(c);
    }
    return String.format(c > 0xFFFF ? "\\U%08x" : "\\u%04x", c);
  }
}
