package dev.cordon.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.task.GitNames;
import dev.cordon.policy.change.ChangeRules;
import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a policy, or says in an {@link InputError} why it cannot be enforced as written. */
public final class PolicyReader {
  /** The most bytes that a policy may have, as written and as expanded. */
  public static final int MAX_BYTES = 128 * 1024;

  static final int VERSION = 1;

  private static final Value NOTHING = Document.parse("defaults", "{}");
  private static final Set<String> ALWAYS_KEPT = Set.of("git diff", "command-log.jsonl");

  private PolicyReader() {}

  public static Policy read(String name, String text) {
    return read(name, text.getBytes(UTF_8));
  }

  public static Policy read(String name, byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw new InputError(name, 1, tooLarge("the policy"));
    }
    Value document = Document.parse(name, bytes);
    document.requireVersion(VERSION);
    Policy policy =
        read(
            document.mapping(
                "version",
                "workspace",
                "sandbox",
                "commands",
                "network",
                "packages",
                "secrets",
                "agent",
                "mcp_servers",
                "limits",
                "artifacts",
                "evidence",
                "review"));
    if (policy.expanded().getBytes(UTF_8).length > MAX_BYTES) {
      throw document.error(tooLarge("with its presets written out, the policy"));
    }
    return policy;
  }

  private static Policy read(Mapping root) {
    Mapping workspace =
        section(
            root,
            "workspace",
            "mode",
            "expires_after",
            "keep_failed",
            "checkpoints",
            "repo_ref",
            "writable_paths",
            "readonly_paths",
            "scratch_paths",
            "hidden_paths");
    Mapping sandbox =
        section(root, "sandbox", "runtime", "template", "image", "record_reads", "preview_ports");
    Stream<String> limitKeys =
        Stream.concat(
            Stream.of("command_timeout", "run_timeout", "approval_timeout", "output"),
            Allowance.KEYS.stream());
    Mapping limits = section(root, "limits", limitKeys.toArray(String[]::new));
    Mapping review = section(root, "review", ReviewSection.KEYS.toArray(String[]::new));
    return new Policy(
        workspace.get("repo_ref").map(GitNames::ref),
        workspace.list("scratch_paths").stream().map(PathReader::scratch).distinct().toList(),
        workspace.list("hidden_paths").stream()
            .map(PathReader::glob)
            .map(SandboxPath::of)
            .distinct()
            .toList(),
        Lifetime.read(workspace, sandbox, section(root, "evidence", "retention")),
        Enclosure.read(sandbox),
        RuleReader.commands(
            section(root, "commands", "default", "auto_allow", "require_approval", "deny")),
        EgressReader.read(
            root.get("network").orElse(NOTHING),
            root.get("packages").orElse(NOTHING),
            root.get("secrets").orElse(NOTHING)),
        McpReader.read(root.get("mcp_servers").orElse(NOTHING)),
        changes(workspace, review),
        limits(limits, review),
        Allowance.read(limits),
        section(root, "artifacts", "capture").list("capture").stream()
            .filter(item -> !ALWAYS_KEPT.contains(item.text()))
            .map(PathReader::glob)
            .filter(path -> !ALWAYS_KEPT.contains(path))
            .distinct()
            .toList(),
        section(root, "agent", "provider_tools")
            .get("provider_tools")
            .map(Value::bool)
            .orElse(false));
  }

  private static ChangeRules changes(Mapping workspace, Mapping review) {
    return new ChangeRules(
        workspace
            .get("writable_paths")
            .map(PolicyReader::paths)
            .orElse(List.of(SandboxPath.PROJECT)),
        workspace.get("readonly_paths").map(PolicyReader::paths).orElse(List.of()),
        ReviewSection.read(review));
  }

  private static List<SandboxPath> paths(Value list) {
    return list.list().stream().map(PathReader::inWorkspace).distinct().toList();
  }

  private static Policy.Limits limits(Mapping limits, Mapping review) {
    long output = limits.get("output").map(Value::size).orElse(8L << 20);
    if (output < 1024 || output > 1L << 30) {
      throw limits.require("output").error("'limits.output' must be from 1k to 1g");
    }
    return new Policy.Limits(
        timeout(limits, "command_timeout", Duration.ofMinutes(10)),
        timeout(limits, "run_timeout", Duration.ofHours(2)),
        timeout(limits, "approval_timeout", Duration.ofHours(1)),
        timeout(review, "timeout", Duration.ofDays(7)),
        output);
  }

  private static Duration timeout(Mapping section, String key, Duration usual) {
    Duration timeout = section.get(key).map(Value::duration).orElse(usual);
    if (timeout.isZero()) {
      throw section.require(key).error("'" + key + "' cannot be zero; give a time such as 10m");
    }
    return timeout;
  }

  private static Mapping section(Mapping root, String name, String... enforced) {
    return root.get(name).orElse(NOTHING).mapping(enforced);
  }

  private static String tooLarge(String what) {
    return what + " is larger than " + Sizes.format(MAX_BYTES) + "; shorten it";
  }
}
