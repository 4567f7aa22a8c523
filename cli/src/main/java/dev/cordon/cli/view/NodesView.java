package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;
import java.util.stream.Collectors;

/** Nodes, and whether each is safe to stop. */
public final class NodesView {
  private NodesView() {}

  public static void table(Screen screen, List<Json> nodes) {
    Table.show(
        screen,
        List.of("name", "state", "health", "slots", "runs", "runtimes"),
        nodes.stream().map(NodesView::row).toList());
  }

  public static void one(Screen screen, Json node) {
    screen.row("node", Style.STRONG, node.text("name"));
    switch (node.text("state")) {
      case "drained" -> screen.row("state", Style.GOOD, "drained: it is empty, and safe to stop");
      case "draining" ->
          screen
              .row("state", Style.NOTICE, "draining: it is not safe to stop yet")
              .row("holds", joined(node, "runs"));
      default -> screen.row("state", node.text("state"));
    }
    screen.row("health", node.text("health"));
  }

  private static Json row(Json node) {
    return Json.object()
        .with("name", node.text("name"))
        .with("state", node.text("state"))
        .with("health", node.text("health"))
        .with("slots", node.number("used") + "/" + node.number("capacity"))
        .with("runs", String.valueOf(node.list("runs").size()))
        .with("runtimes", joined(node, "runtimes"));
  }

  private static String joined(Json node, String list) {
    return node.list(list).stream().map(Json::text).collect(Collectors.joining(", "));
  }
}
