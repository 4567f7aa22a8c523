package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;
import java.util.stream.Collectors;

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
    Table.show(
        screen,
        List.of("id", "kind", "name", "state", "expires", "roles", "groups"),
        tokens.stream().map(TokensView::row).toList());
  }

  private static Json row(Json token) {
    return token
        .with("expires", expiry(token))
        .with("roles", joined(token, "roles"))
        .with("groups", joined(token, "groups"));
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
