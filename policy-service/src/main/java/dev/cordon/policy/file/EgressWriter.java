package dev.cordon.policy.file;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.network.Target;
import dev.cordon.policy.egress.EgressRules;
import dev.cordon.policy.egress.HostRule;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.policy.egress.SecretRules;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.PackageLimits;
import dev.cordon.schemas.avro.PackageRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the expanded form of the {@code network}, {@code packages} and {@code secrets} sections.
 */
final class EgressWriter {
  private final List<String> lines = new ArrayList<>();

  private EgressWriter() {}

  static List<String> write(EgressRules rules) {
    EgressWriter out = new EgressWriter();
    out.network(rules.network());
    if (!rules.packages().equals(EgressRules.NO_LIMITS) || !rules.registries().isEmpty()) {
      out.packages(rules.packages(), rules.registries());
    }
    out.secrets(rules.secrets());
    return out.lines;
  }

  private void network(NetworkRules network) {
    lines.add("network:");
    lines.add("  default: " + DecisionWords.OF_NETWORK.of(network.fallback()));
    list("allow", network.allow().stream().map(EgressWriter::rule));
    list("require_approval", network.ask().stream().map(EgressWriter::rule));
    list("deny", network.deny().stream().map(EgressWriter::rule));
    if (!network.classifications().isEmpty()) {
      lines.add("  classifications:");
      network
          .classifications()
          .forEach((name, repos) -> lines.add("    " + quoted(name) + ": " + flow(repos)));
    }
    if (network.deliverCode()) {
      lines.add("  deliver_code: true");
    }
  }

  private static String rule(HostRule rule) {
    if (rule.registry().isPresent()) {
      return mapping("preset", rule.registry().get(), "classifications", rule.classifications());
    }
    return mapping(
        "host", rule.host().contains(":") ? "[" + rule.host() + "]" : rule.host(),
        "port", rule.port().orElse(0),
        "purpose", rule.purpose(),
        "methods", rule.scope().getMethods(),
        "paths", rule.scope().getPaths(),
        "connect_to", rule.connectTo().orElse(""),
        "private", rule.privateAddresses(),
        "listen", rule.listen().orElse(0),
        "inspect", rule.inspect(),
        "classifications", rule.classifications());
  }

  private void packages(PackageLimits limits, List<PackageRegistry> registries) {
    lines.add("packages:");
    list("managers", limits.getManagers().stream());
    lines.add("  lockfile: " + word(limits.getUnlocked(), "optional", "required"));
    lines.add("  install_scripts: " + word(limits.getInstallScripts(), "auto_allow", "deny"));
    list("trusted_scripts", limits.getTrustedScripts().stream().map(EgressWriter::quoted));
    list("deny", limits.getDenied().stream().map(EgressWriter::quoted));
    if (limits.getMinReleaseAgeMs() > 0) {
      lines.add(
          "  min_release_age: " + Durations.format(Duration.ofMillis(limits.getMinReleaseAgeMs())));
    }
    lines.add("  system: " + word(limits.getSystem(), "auto_allow", "deny"));
    list(
        "registries",
        registries.stream()
            .map(
                each ->
                    mapping(
                        "manager",
                        each.getManager(),
                        "url",
                        each.getUrl(),
                        "scope",
                        each.getScope().orElse(""),
                        "secret",
                        each.getSecret().orElse(""),
                        "auth",
                        each.getBasic() ? "basic" : "")));
  }

  private void secrets(SecretRules secrets) {
    int before = lines.size();
    list(
        "expose",
        Stream.concat(
            secrets.exposed().stream().map(EgressWriter::quoted),
            secrets.forCommands().entrySet().stream()
                .map(
                    each ->
                        "{name: %s, commands: %s}"
                            .formatted(
                                quoted(each.getKey()),
                                flow(
                                    each.getValue().stream()
                                        .map(command -> command.rule().text())
                                        .toList())))));
    list(
        "broker",
        secrets.brokered().stream()
            .map(
                each ->
                    mapping(
                        "name",
                        each.getName(),
                        "host",
                        new Target(each.getHost(), 443).authority(443))));
    list("deny", secrets.deny().stream().map(EgressWriter::quoted));
    if (lines.size() > before) {
      lines.add(before, "secrets:");
    }
  }

  private void list(String key, Stream<String> items) {
    List<String> written = items.distinct().map(item -> "    - " + item).toList();
    if (!written.isEmpty()) {
      lines.add("  " + key + ":");
      lines.addAll(written);
    }
  }

  /** Keys and values in turn. One that says nothing is left out. */
  private static String mapping(Object... pairs) {
    List<String> entries = new ArrayList<>();
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      if (!List.of("", 0, false, List.of()).contains(value)) {
        entries.add(
            pairs[i]
                + ": "
                + (value instanceof List<?> items
                    ? flow(items)
                    : value instanceof String text ? quoted(text) : value));
      }
    }
    return "{" + String.join(", ", entries) + "}";
  }

  private static String flow(List<?> items) {
    return items.stream()
        .map(item -> quoted(item.toString()))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quoted(String text) {
    return PolicyWriter.scalar(text);
  }

  private static String word(Decision ruling, String allowing, String denying) {
    return ruling == Decision.allow
        ? allowing
        : ruling == Decision.ask ? "require_approval" : denying;
  }
}
