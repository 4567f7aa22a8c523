package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;
import java.util.stream.Collectors;

/** A run's installs, command by command. */
public final class InstallsView {
  private InstallsView() {}

  public static void show(Screen screen, List<Json> installs) {
    if (installs.isEmpty()) {
      screen.line("No installs.");
    }
    for (Json install : installs) {
      screen.row(
          "command",
          Style.STRONG,
          install.has("text") ? "$ " + install.text("text") + approvers(install) : "none is known");
      install.list("packages").forEach(file -> showPackage(screen, file));
      install.list("scripts").forEach(script -> showScript(screen, script));
      install.list("lockfiles").forEach(change -> showLockfile(screen, change));
    }
  }

  private static void showPackage(Screen screen, Json file) {
    Json download = file.get("download");
    screen.row(
        "package",
        named(download) + (download.is("locked") ? "" : ", in no lockfile") + approvers(file));
    screen.row("", Style.QUIET, file.text("digest") + " from " + file.text("registry"));
  }

  private static void showScript(Screen screen, Json script) {
    screen.row(
        "ran",
        Style.NOTICE,
        named(script) + " " + script.text("script") + ": " + script.text("text"));
  }

  private static void showLockfile(Screen screen, Json change) {
    String how = !change.has("before") ? " is new" : change.has("after") ? " changed" : " is gone";
    screen.row("lockfile", change.text("path") + how);
    change.list("added").forEach(version -> screen.row("", "+ " + version.text()));
    change.list("removed").forEach(version -> screen.row("", "- " + version.text()));
    if (change.number("unlisted") > 0) {
      screen.row("", Style.QUIET, "and " + change.number("unlisted") + " more");
    }
  }

  private static String named(Json of) {
    return of.text("manager")
        + " "
        + of.text("name")
        + (of.has("version") ? "@" + of.text("version") : "");
  }

  private static String approvers(Json record) {
    List<Json> people = record.list("approved_by");
    return people.isEmpty()
        ? ""
        : people.stream().map(Json::text).collect(Collectors.joining(", ", " (approved by ", ")"));
  }
}
