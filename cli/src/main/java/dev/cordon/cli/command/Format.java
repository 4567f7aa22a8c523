package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.Csv;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that says how rows are printed. */
final class Format {
  enum Kind {
    table,
    json,
    csv
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), json or csv.")
  Kind kind = Kind.table;

  /** Prints an answer as JSON, or its rows as CSV, or else lets {@code table} show it. */
  void print(Session session, Json answer, List<String> columns, List<Json> rows, Runnable table) {
    if (session.wantsJson() && kind == Kind.csv) {
      throw Problem.badInput("usage", "give one of --json and --format csv");
    }
    if (session.answer(answer)) {
      return;
    }
    switch (kind) {
      case table -> table.run();
      case json -> session.screen().line(answer.toString());
      case csv -> Csv.show(session.screen(), columns, rows);
    }
  }
}
