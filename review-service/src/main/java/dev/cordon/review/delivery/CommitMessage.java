package dev.cordon.review.delivery;

import dev.cordon.platform.run.Run;
import dev.cordon.platform.value.Excerpt;

/**
 * The message of a delivered commit: the prompt's first line, and trailers that lead to the run.
 */
final class CommitMessage {
  private static final int SUBJECT_CHARS = 72;

  private CommitMessage() {}

  static String of(Run run, String approver) {
    String subject =
        run.task()
            .getPrompt()
            .flatMap(prompt -> prompt.strip().lines().findFirst())
            .map(line -> line.replaceAll("[\\p{Cc}\\p{Cf}]", " ").strip())
            .filter(line -> !line.isEmpty())
            .orElse("Apply the change of run " + run.id());
    return """
        %s

        Cordon-Run: %s
        Cordon-Evidence: %s
        Approved-by: %s
        """
        .formatted(
            Excerpt.of(subject, SUBJECT_CHARS),
            run.id(),
            run.round().seal().orElseThrow().getHead(),
            approver);
  }
}
