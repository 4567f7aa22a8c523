package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tokens and their holders. */
public final class TokensView {
  private TokensView() {}

  public static Screen holder(Screen screen, Json holder) {
    screen.row("name", Style.STRONG, holder.text("name")).row("roles", joined(holder, "roles"));
    return holder.list("groups").isEmpty()
        ? screen
        : screen.row("groups", joined(holder, "groups"));
  }

  public static Screen one(Screen screen, Json token) {
    return holder(screen.row("id", token.text("id")), token).row("expires", expiry(token));
  }

  public static void table(Screen screen, List<Json> tokens) {
    if (tokens.isEmpty()) {
      screen.line("No tokens.");
      return;
    }
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("ID", "NAME", "STATE", "EXPIRES", "ROLES", "GROUPS")));
    for (Json token : tokens) {
      rows.add(
          List.of(
              token.text("id"),
              token.text("name"),
              token.text("state"),
              expiry(token),
              joined(token, "roles"),
              joined(token, "groups")));
    }
    String layout =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(
                column ->
                    "%-"
                        + rows.stream()
                            .mapToInt(row -> row.get(column).length())
                            .max()
                            .orElseThrow()
                        + "s")
            .collect(Collectors.joining("  "));
    for (int i = 0; i < rows.size(); i++) {
      screen.line(
          i == 0 ? Style.QUIET : Style.PLAIN,
          layout.formatted(rows.get(i).toArray()).stripTrailing());
    }
  }

  private static String expiry(Json token) {
    return token.has("expires_at")
        ? token.text("expires_at").replaceFirst("\\.\\d+Z", "Z")
        : "never";
  }

  private static String joined(Json holder, String list) {
    return holder.list(list).stream().map(Json::text).collect(Collectors.joining(","));
  }
}
