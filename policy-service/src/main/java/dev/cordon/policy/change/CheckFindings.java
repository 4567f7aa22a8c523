package dev.cordon.policy.change;

import dev.cordon.platform.document.InputError;
import dev.cordon.schemas.avro.CheckComparison;
import dev.cordon.schemas.avro.CheckResult;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Validation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a reviewer should know of a round's checks, and which of it keeps the change from being
 * approved.
 */
final class CheckFindings {
  private static final Set<CommandState> NEVER_RAN =
      Set.of(
          CommandState.denied,
          CommandState.rejected,
          CommandState.unanswered,
          CommandState.not_started);
  private static final int MOST_BLOCKS = 20;

  private final List<Finding.Builder> findings = new ArrayList<>();
  private final List<String> blocks = new ArrayList<>();
  private final List<String> required;

  CheckFindings(Run run, List<String> requiredChecks) {
    required = requiredChecks.stream().map(CheckFindings::plain).toList();
    List<Command> checks = Script.checksRun(run);
    List<String> texts = checks.stream().map(check -> plain(check.request().getText())).toList();
    for (String text : required) {
      if (!texts.contains(text)) {
        String message =
            "The required check %s did not run; add it to the task's checks."
                .formatted(InputError.quote(text));
        blocks.add(message);
        findings.add(Findings.of(FindingKind.check_missing, Risk.high, message));
      }
    }
    if (checks.isEmpty() && required.isEmpty()) {
      findings.add(
          Findings.of(FindingKind.check_missing, Risk.medium, "No check ran on this change."));
    }
    checks.stream().filter(check -> !check.succeeded()).forEach(this::noteFailure);
    run.round().validation().flatMap(Validation::end).ifPresent(end -> noteValidation(end, texts));
  }

  List<Finding.Builder> findings() {
    return findings;
  }

  List<String> blocks() {
    return blocks.stream().limit(MOST_BLOCKS).toList();
  }

  private void noteFailure(Command check) {
    String text = check.request().getText();
    boolean isRequired = required.contains(plain(text));
    boolean skipped = NEVER_RAN.contains(check.state());
    String message =
        "The %scheck %s %s: %s."
            .formatted(
                isRequired ? "required " : "",
                InputError.quote(text),
                skipped ? "was skipped" : "did not pass",
                check.result());
    findings.add(
        Findings.of(
                skipped ? FindingKind.check_skipped : FindingKind.check_failed, Risk.high, message)
            .setCommands(List.of(check.id())));
    if (isRequired) {
      blocks.add(message);
    }
  }

  /** Where the policy asks for a clean room, a required check must pass there too. */
  private void noteValidation(ValidationEnded end, List<String> texts) {
    if (end.getVerdict() != Reproduction.reproduced) {
      findings.add(Findings.of(FindingKind.not_reproduced, Risk.high, end.getReason()));
    }
    for (int i = 0; i < texts.size(); i++) {
      Optional<CheckResult> again =
          end.getChecks().stream().skip(i).findFirst().flatMap(CheckComparison::getAfter);
      if (required.contains(texts.get(i)) && again.filter(CheckResult::getPassed).isEmpty()) {
        blocks.add(
            "The required check "
                + InputError.quote(texts.get(i))
                + " did not pass in the clean room.");
      }
    }
  }

  private static String plain(String check) {
    return check.strip().replaceAll("[ \t]+", " ");
  }
}
