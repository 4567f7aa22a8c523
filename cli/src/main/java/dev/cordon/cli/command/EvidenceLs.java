package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.view.EvidenceView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "ls",
    description =
        "List the runs in the index, or one run's entries. Exits 1 if a bundle is missing.")
final class EvidenceLs implements Action {
  @Parameters(arity = "0..1", paramLabel = "RUN", description = "The run's id.")
  @Nullable String run;

  @Override
  public int run(Session session) {
    List<Json> records = new ArrayList<>();
    if (run != null) {
      records.add(session.api().get("/v1/evidence/" + RunName.checked(run) + "/record"));
      EvidenceView.record(session.screen(), records.get(0));
      session.answer(records.get(0));
    } else {
      records.addAll(new Query("/v1/evidence").with("limit", 500).items(session.api()));
      EvidenceView.table(session.screen(), records);
      session.answerList(records);
    }
    return records.stream().anyMatch(record -> record.text("bundle").equals("missing")) ? 1 : 0;
  }
}
