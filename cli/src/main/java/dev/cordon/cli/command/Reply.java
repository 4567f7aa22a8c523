package dev.cordon.cli.command;

import dev.cordon.cli.client.Approvals;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.view.ApprovalView;
import dev.cordon.cli.view.ChangeView;
import dev.cordon.cli.view.GateView;
import dev.cordon.cli.view.RunView;
import dev.cordon.cli.view.Words;
import dev.cordon.platform.document.InputError;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code approve} and {@code reject} share: find the approval, show it, answer just that. */
final class Reply {
  @Parameters(
      paramLabel = "RUN|APPROVAL",
      description = "An approval, or a run that waits for one.")
  String target = "";

  @Option(
      names = {"-m", "--comment"},
      paramLabel = "TEXT",
      description = "A reason, which the agent gets.")
  @Nullable String comment;

  @Option(
      names = "--digest",
      paramLabel = "DIGEST",
      description = "Answer only if the approval has this digest.")
  @Nullable String digest;

  int give(Session session, String decision, @Nullable String scope) {
    Approvals approvals = new Approvals(session.api());
    Json shown = target.contains(".") ? named(approvals) : onlyOne(session, approvals);
    if (digest != null && !digest.equals(shown.text("digest"))) {
      throw Problem.badInput(
          "stale_digest",
          shown.text("id") + " has the digest " + shown.text("digest") + "; nothing was answered");
    }
    Screen screen = session.screen();
    String run = RunName.checked(shown.text("run"));
    boolean change = shown.text("kind").equals("change");
    ApprovalView.show(screen, shown);
    if (change) {
      ChangeView.underApproval(screen, session.api().get("/v1/runs/" + run));
      Json review = session.api().get("/v1/reviews/" + run + "?round=" + shown.text("round"));
      if (review.has("validation")) {
        GateView.validation(screen, review.get("validation"));
      }
    }
    screen.flush();

    Json settled = approvals.decide(shown, decision, comment, scope);
    if (settled.text("state").equals("pending")) {
      GateView.approvers(screen, settled);
      session.answer(settled);
      return 0;
    }
    screen
        .row("answer", Words.styleOf(settled.text("state")), Words.spoken(settled.text("state")))
        .flush();
    if (!change) {
      session.answer(settled);
      return 0;
    }
    Json after =
        decision.equals("request_changes")
            ? session.api().get("/v1/runs/" + run)
            : Following.awaitClosed(session, run);
    RunView view = new RunView(screen, session.hints());
    view.state(after);
    view.next(after);
    session.answer(
        settled.with("run_state", after.get("state")).with("failure", after.get("failure")));
    return decision.equals("approve") && Following.endedBadly(after) ? 1 : 0;
  }

  private Json named(Approvals approvals) {
    RunName.checked(target.substring(0, target.indexOf('.')));
    return approvals.get(target);
  }

  private Json onlyOne(Session session, Approvals approvals) {
    List<Json> pending = approvals.pending(RunName.checked(target));
    if (pending.isEmpty()) {
      String state = Words.spoken(session.api().get("/v1/runs/" + target).text("state"));
      throw Problem.badInput(
          "nothing_waits", "run " + target + " is " + state + ", and waits for no approval");
    }
    if (pending.size() > 1) {
      throw Problem.badInput(
          "several_wait",
          pending.stream()
              .map(
                  approval ->
                      "\n  "
                          + approval.text("id")
                          + "  "
                          + InputError.quote(approval.text("summary")))
              .collect(Collectors.joining("", "several approvals wait; name one of them:", "")));
    }
    return pending.get(0);
  }
}
