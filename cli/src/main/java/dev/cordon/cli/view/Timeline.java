package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.RunStream;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.function.Consumer;

/** Tells a run's story from its stream. Events that only a service cares about pass in silence. */
public final class Timeline implements Consumer<Json> {
  private final Screen screen;
  private final CommandsView commands;
  private final ActionsView actions;
  private final AgentView agent;
  private boolean nodeLost;

  public Timeline(Screen screen) {
    this.screen = screen;
    this.commands = new CommandsView(screen);
    this.actions = new ActionsView(screen, commands);
    this.agent = new AgentView(screen, commands);
  }

  @Override
  public void accept(Json line) {
    if (agent.show(line)) {
      return;
    }
    Json body = line.get("body");
    switch (line.text("type")) {
      case "TaskAccepted" -> accepted(line.text("run"), body.get("task"));
      case "RunAdmitted" ->
          screen.row("policy", body.has("policy_name") ? body.text("policy_name") : "inline");
      case "WorkspaceReady" -> screen.row("checkout", checkout(body));
      case "SandboxStarted" -> screen.row("sandbox", body.text("runtime"));
      case "CommandRequested" -> commands.requested(body);
      case "ActionDecided" -> actions.decided(body);
      case "OutputChunk" -> commands.output(line);
      case "CommandEnded" -> commands.ended(body);
      case "RemnantsEnded" -> commands.remnantsEnded(body);
      case "ServiceReady" -> commands.note(body.text("command"), Style.GOOD, "ready");
      case "CommandSignalled" ->
          commands.note(
              body.text("command"),
              Style.NOTICE,
              "sent " + body.text("signal") + " by " + line.text("by"));
      case "ActionRequested" -> actions.requested(body);
      case "ApprovalShared" -> actions.shared(body);
      case "ActionDropped" -> actions.dropped(body);
      case "PreviewOpened" ->
          screen.row(
              "preview",
              "%s of port %s, for %s"
                  .formatted(body.text("preview"), body.number("port"), line.text("by")));
      case "PreviewClosed" ->
          screen.row("preview", body.text("preview") + " closed: " + body.text("reason"));
      case "ApprovalDecided" -> settled(line.text("by"), body);
      case "ApprovalEndorsed" ->
          screen.row("approval", "approved by " + line.text("by") + "; more are needed");
      case "ApprovedByRule" ->
          screen.row("approval", Style.GOOD, "approved by the rule " + body.text("rule"));
      case "ValidationRequested" ->
          screen.row(
              "validating",
              "in runs " + body.text("before_run") + " and " + body.text("after_run"));
      case "ValidationEnded" ->
          screen.row("validated", GateView.styleOf(body.text("verdict")), body.text("reason"));
      case "FileWritten" -> screen.row("wrote", body.text("path"));
      case "FolderMade" -> screen.row("made", body.text("path"));
      case "FileMoved" -> screen.row("moved", body.text("path") + " to " + body.text("to"));
      case "FileRemoved" -> screen.row("removed", body.text("path"));
      case "CloneProposed" -> screen.row("clone", body.text("repo") + " in " + body.text("folder"));
      case "CloneAdopted" -> screen.row("clone", "its base is fetched");
      case "CloneRefused" -> screen.row("clone", Style.BAD, body.get("failure").text("message"));
      case "BrowserDriven" -> screen.row("browser", body.text("verb") + " " + body.text("target"));
      case "ScreenshotTaken" ->
          screen.row(
              "screenshot",
              body.has("problem") ? Style.NOTICE : Style.GOOD,
              body.text("url") + (body.has("problem") ? ": " + body.text("problem") : ""));
      case "ChangeRecorded" -> screen.row("captured", ChangeView.size(body));
      case "ChangeDelivered" -> screen.row("delivered", Style.GOOD, RunView.delivery(body));
      case "TemplateChosen" -> screen.row("template", body.is("found") ? "reused" : "to be built");
      case "PauseRequested" -> screen.row("paused", Style.NOTICE, "by " + line.text("by"));
      case "RunResumed" -> screen.row("resumed", "by " + line.text("by"));
      case "WorkspaceRestored" -> screen.row("restored", "snapshot " + body.text("snapshot"));
      case "NodeLost" -> {
        nodeLost = true;
        screen.row("node", Style.BAD, body.text("node") + " was lost: " + body.text("reason"));
      }
      case "RunAssigned" -> nodeLost = false;
      case "RunEntered" -> screen.row("entered", "by " + line.text("by"));
      case "RunExpired" -> screen.row("expired", Style.NOTICE, "its time to be kept has passed");
      case "RunFailed" -> screen.row("failed", Style.BAD, body.get("failure").text("message"));
      case "RunCancelled" -> screen.row("cancelled", Style.BAD, "by " + line.text("by"));
      case "RunClosed" ->
          screen.row("closed", nodeLost ? "evidence signed" : "workspace removed, evidence signed");
      case RunStream.LOST ->
          screen.row("server", Style.NOTICE, "away; waiting for it to come back");
      case RunStream.RESTORED -> screen.row("server", "back");
      default -> {}
    }
    body.list("held_back").forEach(file -> screen.row("secret", Style.BAD, file.text()));
    body.list("warnings").forEach(warning -> screen.row("warning", Style.NOTICE, warning.text()));
  }

  private void accepted(String run, Json task) {
    screen.row("run", Style.STRONG, run);
    if (task.has("prompt")) {
      screen.row("task", task.text("prompt"));
    }
    if (task.has("repo")) {
      screen.row("repo", task.text("repo"));
    }
  }

  private static String checkout(Json ready) {
    return ready.has("base_commit")
        ? ready.text("branch") + " at " + Words.brief(ready.text("base_commit"))
        : ready.text("branch") + ", empty";
  }

  private void settled(String by, Json decided) {
    String outcome = decided.text("outcome");
    String who = by.startsWith("service:") ? "" : " by " + by;
    String comment = decided.has("comment") ? ": " + decided.text("comment") : "";
    screen.row("approval", Words.styleOf(outcome), Words.spoken(outcome) + who + comment);
  }
}
