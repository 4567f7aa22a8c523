package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Patience;
import dev.cordon.cli.view.ApprovalView;
import dev.cordon.cli.view.GateView;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "validate",
    description = "Run a change's set-up and checks again in a clean room, and on the base alone.")
final class Validate implements Action {
  private static final Duration LONGEST_WAIT = Duration.ofDays(7);

  @Mixin RunName name = new RunName();

  @Option(names = "--detach", description = "Start it, and do not wait.")
  boolean detach;

  @Override
  public int run(Session session) {
    String path = "/v1/reviews/" + name.id();
    Json review = session.api().post(path + "/validation", Json.object());
    Json validation = review.get("validation");
    Patience patience = new Patience(LONGEST_WAIT);
    Set<String> told = new HashSet<>();
    while (!detach && validation.text("state").equals("running") && patience.pause()) {
      tellOfApprovals(session, validation, told);
      validation = session.api().get(path + "?round=" + review.text("round")).get("validation");
    }
    GateView.validation(session.screen(), validation);
    session.answer(validation);
    return detach || validation.text("state").equals("reproduced") ? 0 : 1;
  }

  private static void tellOfApprovals(Session session, Json validation, Set<String> told) {
    List<String> rooms = List.of(validation.text("before_run"), validation.text("after_run"));
    for (Json approval :
        session.api().get("/v1/approvals?state=pending&limit=1000").list("items")) {
      if (rooms.contains(approval.text("run")) && told.add(approval.text("id"))) {
        ApprovalView.show(session.progress(), approval);
        ApprovalView.howToAnswer(
            session.progress(), session.hints(), "waiting", approval.text("id"));
        session.progress().flush();
      }
    }
  }
}
