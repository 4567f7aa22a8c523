package dev.cordon.review.page.run;

import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.output.Transcript;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.approval.ApprovalView;
import dev.cordon.review.page.text.Window;
import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A held action, and what led to it.
 *
 * @param before the last commands that were requested before it
 * @param said the agent's last message of the round, while the action waits
 */
public record ApprovalPage(
    Run run, Approval approval, ApprovalView view, List<Command> before, Optional<String> said) {
  private static final int COMMANDS = 6;
  private static final Map<String, String> LABELS =
      Map.of("cwd", "Directory", "reason", "Why it is held");

  public static ApprovalPage of(Run run, Approval approval, Caller caller, Outputs outputs)
      throws IOException {
    String action = approval.request().getAction().orElse("");
    List<Command> before =
        run.commands().all().stream()
            .takeWhile(it -> !it.id().equals(action))
            .filter(it -> !it.action().requestedAt().isAfter(approval.requestedAt()))
            .toList();
    Window<String> last = new Window<>(Integer.MAX_VALUE, 1);
    if (approval.isPending()) {
      Transcript.forEach(
          run,
          outputs,
          entry -> {
            if (entry.kind() == Transcript.Kind.message && entry.round() == approval.round()) {
              last.add(Excerpt.of(entry.text(), 2000));
            }
          });
    }
    return new ApprovalPage(
        run,
        approval,
        ApprovalView.of(approval, caller),
        before.subList(Math.max(0, before.size() - COMMANDS), before.size()),
        last.page().items().stream().findFirst());
  }

  public String question() {
    return switch (view.kind()) {
      case network -> "Allow this network access?";
      case tool -> "Call this tool?";
      default -> "Run this command?";
    };
  }

  /** All else that the digest covers, the reason and the rule first. */
  public List<Map.Entry<String, String>> details() {
    return view.details().entrySet().stream()
        .sorted(Comparator.comparing(it -> !List.of("reason", "rule").contains(it.getKey())))
        .toList();
  }

  public static String label(String detail) {
    return LABELS.getOrDefault(detail, Words.heading(detail));
  }
}
