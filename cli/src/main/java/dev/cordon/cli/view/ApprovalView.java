package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.ShellWords;

/** What a reviewer is asked. It shows all that the approval's digest covers, and cuts nothing. */
public final class ApprovalView {
  private ApprovalView() {}

  public static void show(Screen screen, Json approval) {
    String kind = approval.text("kind");
    screen.row("approval", Style.NOTICE, approval.text("id"));
    screen.row(kind, Style.STRONG, (kind.equals("command") ? "$ " : "") + approval.text("summary"));
    approval
        .get("details")
        .fields()
        .forEach((name, value) -> screen.row("", Words.spoken(name) + ": " + value.text()));
    screen.row("", Style.QUIET, "digest: " + approval.text("digest"));
  }

  public static void howToAnswer(Screen screen, Hints hints, String label, String approval) {
    hints.show(screen, label, "approve " + ShellWords.quote(approval), "allow it");
    hints.show(screen, "", "reject " + ShellWords.quote(approval), "or refuse it");
  }
}
