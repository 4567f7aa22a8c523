package dev.cordon.policy.change;

import static dev.cordon.platform.document.InputError.quote;

import dev.cordon.platform.value.SandboxPath;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.Risk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a policy says of changes. */
public record ChangeRules(
    List<SandboxPath> writable,
    List<SandboxPath> readonly,
    List<PathPattern> sensitive,
    List<String> requiredChecks) {
  private static final int MOST_NAMED = 10;
  private static final int MOST_FINDINGS = 50;

  /**
   * Judges a change.
   *
   * @param paths every changed path, relative to the checkout, with both names of a rename
   */
  public ChangeAssessed assess(List<String> paths, List<Check> checks) {
    List<String> findings = new ArrayList<>();
    for (String required : requiredChecks) {
      if (checks.stream().noneMatch(check -> isSame(check.text(), required))) {
        findings.add("The required check " + quote(required) + " did not run.");
      }
    }
    for (Check check : checks) {
      if (!check.passed()) {
        boolean required = requiredChecks.stream().anyMatch(text -> isSame(check.text(), text));
        findings.add(
            "The %scheck %s did not pass: %s."
                .formatted(required ? "required " : "", quote(check.text()), check.result()));
      }
    }
    List<String> touched =
        paths.stream()
            .filter(path -> sensitive.stream().anyMatch(pattern -> pattern.matches(path)))
            .toList();
    if (!touched.isEmpty()) {
      findings.add(0, "Sensitive paths changed: " + named(touched) + ".");
    }
    Optional<String> refusal = refusal(paths);
    return ChangeAssessed.newBuilder()
        .setRisk(findings.isEmpty() && refusal.isEmpty() ? Risk.low : Risk.high)
        .setApprovalsNeeded(1)
        .setFindings(findings.stream().limit(MOST_FINDINGS).toList())
        .setRefusal(refusal.orElse(null))
        .build();
  }

  private Optional<String> refusal(List<String> paths) {
    List<String> forbidden =
        paths.stream().filter(path -> !mayChange(SandboxPath.of("./" + path))).toList();
    return forbidden.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the change touches paths outside writable_paths or under readonly_paths: "
                + named(forbidden));
  }

  /** A file or link put in place of a folder also replaces what is read-only inside it. */
  private boolean mayChange(SandboxPath path) {
    return writable.stream().anyMatch(folder -> folder.contains(path))
        && readonly.stream().noneMatch(folder -> folder.contains(path) || path.contains(folder));
  }

  private static boolean isSame(String check, String required) {
    return check
        .strip()
        .replaceAll("[ \t]+", " ")
        .equals(required.strip().replaceAll("[ \t]+", " "));
  }

  private static String named(List<String> paths) {
    String first =
        paths.stream().limit(MOST_NAMED).map(path -> quote(path)).collect(Collectors.joining(", "));
    return paths.size() > MOST_NAMED
        ? first + " and " + (paths.size() - MOST_NAMED) + " more"
        : first;
  }
}
