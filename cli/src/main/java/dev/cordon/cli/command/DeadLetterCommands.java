package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.terminal.Inert;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.Table;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "dead-letters",
    description = "List, show and send again the records that could not be read.",
    subcommands = {
      DeadLetterCommands.Listing.class,
      DeadLetterCommands.One.class,
      DeadLetterCommands.Resend.class
    })
final class DeadLetterCommands {
  private static final String PATH = "/v1/dead-letters";

  @Command(name = "ls", description = "List dead letters, the newest first.")
  static final class Listing implements Action {
    @Option(names = "--limit", paramLabel = "N", description = "At most so many; 100 by default.")
    @Nullable Integer limit;

    @Option(names = "--after", paramLabel = "ID", description = "Only those older than this one.")
    @Nullable String after;

    @Override
    public int run(Session session) {
      Json page =
          session.api().get(new Query(PATH).with("limit", limit).with("after", after).path());
      Screen screen = session.screen();
      if (page.list("items").isEmpty()) {
        screen.line("No dead letters.");
      } else {
        Table.show(screen, List.of("id", "at", "topic", "key", "reason"), page.list("items"));
      }
      if (page.has("next")) {
        String more = session.hints().command("dead-letters ls --after " + page.text("next"));
        screen.line(Style.QUIET, "Older ones: " + more);
      }
      session.answer(page);
      return 0;
    }
  }

  @Command(name = "show", description = "Show a dead letter. With --json, its exact bytes too.")
  static final class One implements Action {
    @Parameters(paramLabel = "ID", description = "As 'dead-letters ls' gives it.")
    String id = "";

    @Override
    public int run(Session session) {
      Json whole = session.api().get(PATH + "/" + Api.encode(id));
      if (session.answer(whole)) {
        return 0;
      }
      Screen screen = session.screen();
      Json letter = whole.get("letter");
      for (String field : List.of("id", "at", "origin", "identity", "key", "bytes", "reason")) {
        if (letter.has(field)) {
          screen.row(field, Inert.line(letter.text(field)));
        }
      }
      whole
          .get("headers")
          .fields()
          .forEach((name, value) -> screen.row("header", Inert.line(name + "=" + value.text())));
      if (whole.has("cannot_resend")) {
        screen.row("resend", Style.BAD, whole.text("cannot_resend"));
      }
      String value = new String(Base64.getDecoder().decode(whole.text("value_base64")), UTF_8);
      value.lines().forEach(line -> screen.row("value", Inert.line(line)));
      return 0;
    }
  }

  @Command(name = "resend", description = "Send a dead letter again, to the topic that it came by.")
  static final class Resend implements Action {
    @Parameters(paramLabel = "ID", description = "As 'dead-letters ls' gives it.")
    String id = "";

    @Override
    public int run(Session session) {
      Json sent =
          session.api().sendOnce("POST", PATH + "/" + Api.encode(id) + "/resend", new byte[0]);
      session
          .screen()
          .line("Sent to %s again, as %s.".formatted(sent.text("topic"), sent.text("identity")));
      session.answer(sent);
      return 0;
    }
  }
}
