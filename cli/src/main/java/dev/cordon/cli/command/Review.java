package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.GateView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "review",
    description = "Show what needs attention in a change, and who must approve it.")
final class Review implements Action {
  @Mixin RunName name = new RunName();

  @Option(names = "--round", paramLabel = "N", description = "An earlier round.")
  @Nullable Integer round;

  @Override
  public int run(Session session) {
    Json review =
        session.api().get("/v1/reviews/" + name.id() + (round == null ? "" : "?round=" + round));
    GateView.review(session.screen(), review);
    if (review.get("approval").has("cannot_approve")) {
      session.screen().row("you", Style.QUIET, review.get("approval").text("cannot_approve"));
    }
    if (review.has("sent_back")) {
      session
          .hints()
          .show(
              session.screen(),
              "next",
              "diff " + name.id() + " --round " + review.text("round") + " --since",
              "see what changed since");
    }
    session.answer(review);
    return 0;
  }
}
