package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.ShellWords;
import java.util.List;

/** Where a run stands, and what to type next. */
public record RunView(Screen screen, Hints hints) {
  /** Everything about the run. */
  public void whole(Json run) {
    screen.row("run", Style.STRONG, run.text("id"));
    field("task", run.text("prompt"));
    field("source", (run.get("source").text("key") + " " + run.get("source").text("url")).strip());
    field("submitted", run.text("created_at") + " by " + run.text("submitter"));
    field("repo", run.text("repo"));
    field("ref", run.text("ref"));
    if (run.has("parent")) {
      screen.row(
          "fork of",
          run.get("parent").text("run") + " at snapshot " + run.get("parent").text("snapshot"));
    }
    field("base", run.text("base_commit"));
    field("branch", run.text("branch"));
    field(
        "policy",
        (run.get("policy").text("name") + " " + run.get("policy").text("digest")).strip());
    field("agent", run.text("agent"));
    AgentView.summary(screen, run);
    field("node", run.text("node"));
    field("runtime", run.get("sandbox").text("runtime"));
    run.get("sandbox")
        .get("enforced")
        .fields()
        .forEach((what, means) -> screen.row("enforces", Words.spoken(what) + ": " + means.text()));
    field("tree", run.text("tree"));
    run.list("artifacts").forEach(artifact -> screen.row("artifact", artifact.text("path")));
    run.list("warnings").forEach(warning -> screen.row("warning", Style.NOTICE, warning.text()));
    ChangeView.show(screen, run);
    state(run);
  }

  /** The change, the checks, the state, and the next command. */
  public void outcome(Json run) {
    AgentView.summary(screen, run);
    ChangeView.show(screen, run);
    state(run);
    next(run);
  }

  public void state(Json run) {
    String state = run.text("state");
    String more = "";
    if (run.has("failure")) {
      more = ": " + run.get("failure").text("message");
    } else if (run.has("delivery")) {
      more = " " + delivery(run.get("delivery"));
    } else if (run.number("round") > 1) {
      more = ", round " + run.number("round");
    }
    screen.row("state", Words.styleOf(state), Words.spoken(state) + more);
    queue(screen, run);
    if (run.has("expires_at")) {
      screen.row("kept", "for " + run.text("owner") + " until " + run.text("expires_at"));
    }
    field("feedback", run.text("feedback"));
  }

  /** Why the run waits for a node, if it does. */
  public static void queue(Screen screen, Json run) {
    if (run.has("queue")) {
      Json queue = run.get("queue");
      screen.row(
          "queued",
          Style.NOTICE,
          "at place " + queue.number("place") + ": " + queue.text("message"));
    }
  }

  public void next(Json run) {
    String id = run.text("id");
    switch (run.text("state")) {
      case "in_review" -> {
        hints.show(screen, "next", "diff " + id, "read the change");
        if (run.get("change").list("blocks").isEmpty()) {
          hints.show(screen, "", "approve " + id, "let it out");
        } else {
          hints.show(screen, "", "reject " + id + " --request-changes -m '...'", "send it back");
        }
        if (run.has("conversation")) {
          hints.show(screen, "", "continue " + id + " '...'", "tell the agent more");
        }
        hints.show(screen, "", "reject " + id, "or drop it");
      }
      case "paused" -> hints.show(screen, "next", "resume " + id, "let it go on");
      case "delivered" -> delivered(run);
      case "unchanged", "rejected", "failed", "cancelled", "expired" -> {
        hints.show(screen, "next", "logs " + id, "read what happened");
        if (run.get("failure").text("cause").equals("setup_failed")) {
          hints.show(screen, "", "evidence traffic " + id, "see whether a download failed");
        }
        if (run.get("conversation").has("id") && run.number("snapshots") > 0) {
          hints.show(
              screen, "", "continue " + id + " 'Go on.'", "let the agent go on, in a new run");
        }
        if (run.has("expires_at")) {
          hints.show(screen, "", "exec " + id + " -- ls", "look into its workspace");
          hints.show(screen, "", "cancel " + id, "remove its workspace now");
        }
        if (run.get("change").number("files") > 0) {
          hints.show(screen, "", "diff " + id, "read the work that was not delivered");
        }
      }
      default -> atWork(run);
    }
  }

  static String delivery(Json delivery) {
    if (delivery.has("pull_request")) {
      Json pull = delivery.get("pull_request");
      return "to " + (pull.is("draft") ? "the draft " : "") + pull.text("url");
    }
    return delivery.has("branch")
        ? "to " + delivery.text("branch") + " at " + Words.brief(delivery.text("commit"))
        : "as a patch";
  }

  private void delivered(Json run) {
    String id = run.text("id");
    String repo = run.text("repo");
    String to =
        repo.startsWith("/") && !run.get("delivery").has("branch")
            ? " --to " + ShellWords.quote(repo)
            : "";
    hints.show(screen, "next", "apply " + id + to, "bring the change into a checkout");
    hints.show(screen, "", "evidence export " + id, "keep the signed record");
  }

  private void atWork(Json run) {
    String id = run.text("id");
    List<Json> waiting = run.list("approvals");
    if (!waiting.isEmpty()) {
      ApprovalView.howToAnswer(screen, hints, "next", waiting.get(0).text());
    } else if (run.text("agent").equals("external") && run.is("ready")) {
      hints.show(screen, "next", "exec " + id + " -- ls", "run a command in the sandbox");
      hints.show(screen, "", "finish " + id, "run the checks and go to review");
    } else {
      hints.show(screen, "next", "logs -f " + id, "follow it");
    }
  }

  private void field(String label, String text) {
    if (!text.isEmpty()) {
      screen.row(label, text);
    }
  }
}
