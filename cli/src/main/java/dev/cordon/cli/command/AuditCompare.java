package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.view.ComparisonView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description = "Compare agents: outcome, time, tokens, approvals, and why runs failed.")
final class AuditCompare implements Action {
  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Explain at most this many runs; 20 by default.")
  int limit = 20;

  @Mixin RunFilter filter = new RunFilter();
  @Mixin Format format = new Format();

  @Override
  public int run(Session session) {
    Json answer = session.api().get(filter.query("/v1/audit/agents").with("limit", limit).path());
    format.print(
        session,
        answer,
        ComparisonView.COLUMNS,
        answer.list("agents").stream().map(ComparisonView::figures).toList(),
        () -> ComparisonView.show(session.screen(), answer));
    return 0;
  }
}
