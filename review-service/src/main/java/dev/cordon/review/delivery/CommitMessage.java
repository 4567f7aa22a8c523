package dev.cordon.review.delivery;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.markup.Plain;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import java.util.stream.Collectors;

/**
 * The message of a delivered commit: the prompt's first line, and trailers that lead to the run.
 */
final class CommitMessage {
  private static final int SUBJECT_CHARS = 72;

  private CommitMessage() {}

  static String of(Run run) {
    Approval approval = run.review().orElseThrow();
    return """
        %s

        Cordon-Run: %s
        Cordon-Evidence: %s
        %s
        """
        .formatted(
            subject(run),
            run.id(),
            run.round().seal().orElseThrow().getHead(),
            approval
                .byRule()
                .map(rule -> "Approved-by-rule: " + rule.getRule())
                .orElseGet(
                    () ->
                        approval.approvers().stream()
                            .map(approver -> "Approved-by: " + approver.name())
                            .collect(Collectors.joining("\n"))));
  }

  /** It is also a pull request's title. */
  static String subject(Run run) {
    boolean onForge = run.task().getDeliver() == DeliveryKind.pull_request;
    return run.task()
        .getPrompt()
        .flatMap(prompt -> prompt.strip().lines().findFirst())
        .map(line -> line.replaceAll("[\\p{Cc}\\p{Cf}]", " ").strip())
        .filter(line -> !line.isEmpty())
        .map(line -> Excerpt.of(line, SUBJECT_CHARS))
        .map(line -> onForge ? Plain.title(line) : line)
        .orElse("Apply the change of run " + run.id());
  }
}
