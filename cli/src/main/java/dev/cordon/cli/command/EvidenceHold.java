package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.EvidenceView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "hold",
    description = "Put a run under a legal hold, so that retention keeps its bundle.")
class EvidenceHold implements Action {
  @Mixin RunName run = new RunName();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The hold's name, such as a case's; legal by default.")
  String name = "legal";

  @Option(names = "--reason", paramLabel = "TEXT", description = "For the index.")
  @Nullable String reason;

  @Override
  public int run(Session session) {
    byte[] body = Json.object().with("reason", reason).toString().getBytes(UTF_8);
    Json record =
        session.api().send(method(), run.evidence("holds/" + RunName.checked(name)), body);
    EvidenceView.record(session.screen(), record);
    session.answer(record);
    return 0;
  }

  String method() {
    return "PUT";
  }

  @Command(name = "release", description = "Release one of a run's legal holds.")
  static final class Release extends EvidenceHold {
    @Override
    String method() {
      return "DELETE";
    }
  }
}
