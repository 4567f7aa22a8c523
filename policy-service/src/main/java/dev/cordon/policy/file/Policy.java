package dev.cordon.policy.file;

import dev.cordon.platform.value.Digest;
import dev.cordon.policy.change.ChangeRules;
import dev.cordon.policy.command.CommandRules;
import dev.cordon.policy.egress.EgressRules;
import dev.cordon.policy.mcp.McpRules;
import dev.cordon.schemas.avro.ReviewTerms;
import dev.cordon.schemas.avro.RunTerms;
import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A policy with its presets and defaults filled in.
 *
 * @param artifacts files and folders to keep, relative to the checkout
 * @param providerTools whether an agent's model may use the tools that its provider runs
 */
public record Policy(
    Optional<String> repoRef,
    List<SandboxPath> scratch,
    List<SandboxPath> hidden,
    Lifetime lifetime,
    Enclosure enclosure,
    CommandRules commands,
    EgressRules egress,
    McpRules mcp,
    ChangeRules changes,
    Limits limits,
    Allowance allowance,
    List<String> artifacts,
    boolean providerTools) {

  /** How long things may take, and how many bytes of a command's output are kept. */
  public record Limits(
      Duration command, Duration run, Duration approval, Duration review, long output) {}

  /** Canonical YAML that needs no preset, and reads back as this policy. */
  public String expanded() {
    return PolicyWriter.write(this);
  }

  /** The same for any two files that mean the same. */
  public Digest digest() {
    return Digest.of(expanded());
  }

  /** What other services enforce without asking. */
  public RunTerms terms() {
    return RunTerms.newBuilder()
        .setWorkspace(
            lifetime
                .terms()
                .setRepoRef(repoRef.orElse(null))
                .setScratchPaths(scratch.stream().map(SandboxPath::value).toList())
                .setHiddenPaths(hidden.stream().map(SandboxPath::value).toList())
                .setWritablePaths(changes.writable().stream().map(SandboxPath::value).toList())
                .setReadonlyPaths(changes.readonly().stream().map(SandboxPath::value).toList())
                .build())
        .setSandbox(
            enclosure
                .terms()
                .setTemplate(lifetime.template().orElse(null))
                .setWatchedPrograms(List.copyOf(commands.watchedPrograms()))
                .build())
        .setLimits(
            allowance
                .terms()
                .setCommandTimeoutMs(limits.command().toMillis())
                .setRunTimeoutMs(limits.run().toMillis())
                .setApprovalTimeoutMs(limits.approval().toMillis())
                .setOutputBytes(limits.output())
                .build())
        .setEgress(egress.terms())
        .setMcpServers(mcp.terms())
        .setArtifacts(artifacts)
        .setProviderTools(providerTools)
        .setRetentionMs(lifetime.evidence().map(Duration::toMillis).orElse(null))
        .setReview(
            ReviewTerms.newBuilder()
                .setTimeoutMs(limits.review().toMillis())
                .setSelfApproval(changes.review().selfApproval())
                .setValidate(changes.review().validate())
                .build())
        .build();
  }
}
