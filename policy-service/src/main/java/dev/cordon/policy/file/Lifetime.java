package dev.cordon.policy.file;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.TemplateTerms;
import dev.cordon.schemas.avro.WorkspaceTerms;
import dev.cordon.schemas.run.RunId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What is kept of a run's files, and for how long.
 *
 * @param expiresAfter how long a run may stay paused; none when it cannot pause
 * @param evidence how long its bundle is kept; none for the server's own period
 */
public record Lifetime(
    Optional<Duration> expiresAfter,
    Duration keepFailed,
    boolean checkpoints,
    Optional<TemplateTerms> template,
    Optional<Duration> evidence) {
  private static final Duration USUAL_EXPIRY = Duration.ofDays(7);
  private static final List<String> USUAL_LOCKFILES =
      List.of(
          ("package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock .npmrc "
                  + "requirements.txt pyproject.toml uv.lock poetry.lock pom.xml "
                  + "Cargo.toml Cargo.lock go.mod go.sum Gemfile Gemfile.lock")
              .split(" "));

  static Lifetime read(Mapping workspace, Mapping sandbox, Mapping evidence) {
    boolean persistent =
        workspace
            .get("mode")
            .map(mode -> mode.oneOf("ephemeral", "persistent").equals("persistent"))
            .orElse(false);
    Optional<Value> expiry = workspace.get("expires_after");
    if (expiry.isPresent() && (!persistent || expiry.get().duration().isZero())) {
      throw expiry.get().error("'expires_after' needs 'mode: persistent', and a time such as 7d");
    }
    return new Lifetime(
        persistent
            ? Optional.of(expiry.map(Value::duration).orElse(USUAL_EXPIRY))
            : Optional.empty(),
        workspace.get("keep_failed").map(Value::duration).orElse(Duration.ZERO),
        workspace.get("checkpoints").map(Value::bool).orElse(false),
        sandbox.get("template").filter(value -> !value.isEmpty()).map(Lifetime::template),
        evidence.get("retention").map(Value::duration));
  }

  /** Starts the workspace's terms. */
  WorkspaceTerms.Builder terms() {
    return WorkspaceTerms.newBuilder()
        .setPersistent(expiresAfter.isPresent())
        .setExpiresAfterMs(expiresAfter.orElse(Duration.ZERO).toMillis())
        .setKeepFailedMs(keepFailed.toMillis())
        .setCheckpoints(checkpoints);
  }

  /** The lines of the expanded policy's {@code workspace} section. */
  List<String> workspaceLines() {
    List<String> lines = new ArrayList<>();
    lines.add("  mode: " + (expiresAfter.isPresent() ? "persistent" : "ephemeral"));
    expiresAfter.ifPresent(time -> lines.add("  expires_after: " + Durations.format(time)));
    if (!keepFailed.isZero()) {
      lines.add("  keep_failed: " + Durations.format(keepFailed));
    }
    if (checkpoints) {
      lines.add("  checkpoints: true");
    }
    return lines;
  }

  /** The lines of the expanded policy's {@code sandbox} section. */
  List<String> sandboxLines(UnaryOperator<String> scalar) {
    List<String> lines = new ArrayList<>();
    template.ifPresent(
        terms -> {
          lines.addAll(
              List.of("  template:", "    name: " + scalar.apply(terms.getName()), "    setup:"));
          terms.getSetup().forEach(command -> lines.add("      - " + scalar.apply(command)));
          lines.add("    lockfiles:" + (terms.getLockfiles().isEmpty() ? " []" : ""));
          terms.getLockfiles().forEach(path -> lines.add("      - " + scalar.apply(path)));
        });
    return lines;
  }

  private static TemplateTerms template(Value value) {
    Mapping template = value.mapping("name", "setup", "lockfiles");
    Value name = template.require("name");
    if (!RunId.isValid(name.text())) {
      throw name.error("a template's name is " + RunId.RULE);
    }
    List<String> setup = template.list("setup").stream().map(TaskReader::command).toList();
    if (setup.isEmpty()) {
      throw value.error("a template needs 'setup', the commands whose result it keeps");
    }
    return new TemplateTerms(
        name.text(),
        setup,
        template
            .get("lockfiles")
            .map(all -> all.list().stream().map(Lifetime::lockfile).distinct().toList())
            .orElse(USUAL_LOCKFILES));
  }

  private static String lockfile(Value value) {
    String path = value.text();
    if (path.matches("(?s).*[*?\\x00].*")
        || Stream.of(path.split("/", -1)).anyMatch(List.of("", ".", "..", ".git")::contains)) {
      throw value.error(
          "a lockfile is one file's plain path in the checkout, such as web/package-lock.json");
    }
    return path;
  }
}
