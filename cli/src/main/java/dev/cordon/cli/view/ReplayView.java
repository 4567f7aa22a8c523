package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.Excerpt;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A timeline for an auditor: every event with its number, time and writer, whatever its kind. */
public final class ReplayView implements Consumer<Json> {
  private static final int LONGEST_VALUE = 300;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final Screen screen;
  private OutputView output;
  private String source = "";

  public ReplayView(Screen screen) {
    this.screen = screen;
    output = new OutputView(screen, true);
  }

  /** Where every run on the log stands. */
  public static void showAll(Screen screen, Json replay) {
    List<Json> runs = replay.list("items");
    Table.show(screen, List.of("run", "created_at", "state", "closed", "events", "refused"), runs);
    screen.line(
        "Replayed %s of %s."
            .formatted(
                Words.count(replay.number("records"), "record"), Words.count(runs.size(), "run")));
    for (Json run : replay.list("headless")) {
      screen.row(
          "cut", Style.NOTICE, run.text() + " has no first event on the log; replay its bundle");
    }
  }

  @Override
  public void accept(Json line) {
    String type = line.text("type");
    String from =
        line.has("body")
            ? ""
            : type + line.text("command") + line.text("stream") + line.text("covered");
    if (!from.equals(source)) {
      output.finish();
      output = new OutputView(screen, true);
      if (line.has("covered") && !line.is("covered")) {
        screen.row("", Style.NOTICE, ("covered by no event: " + line.text("command")).strip());
      } else if (type.equals("OutputChunk")) {
        screen.row("", Style.QUIET, line.text("stream") + " of " + line.text("command"));
      }
      source = from;
    }
    switch (type) {
      case "OutputChunk" -> chunk(line);
      case "Trace" ->
          line.list("programs").forEach(program -> note("started", ProcessTree.words(program)));
      case "TrafficChunk" ->
          line.fields()
              .keySet()
              .forEach(kind -> line.list(kind).forEach(record -> note(kind, fields("", record))));
      case "Gap" -> screen.row("gap", Style.BAD, line.text("reason"));
      default -> event(line);
    }
  }

  /** The last line, which says where the run stands. */
  public void end(Json standing) {
    output.finish();
    screen.line(
        "Run %s is %s, after %s from the %s; %d refused, %s."
            .formatted(
                standing.text("run"),
                Words.spoken(standing.text("state")),
                Words.count(standing.number("events"), "event"),
                standing.text("source"),
                standing.number("refused"),
                Words.count(standing.number("gaps"), "gap")));
  }

  private void event(Json line) {
    screen
        .fresh()
        .add(
            Style.QUIET,
            "%4s  %s  "
                .formatted(
                    line.has("seq") ? line.text("seq") : "-",
                    TIME.format(Instant.parse(line.text("at")))))
        .add("%-17s ".formatted(line.text("by")))
        .add(Style.STRONG, line.text("type"))
        .add(("  " + fields("", line.get("body"))).stripTrailing())
        .end();
    if (line.has("refused")) {
      screen.row("", Style.NOTICE, "refused, so it changed nothing: " + line.text("refused"));
    }
  }

  private void chunk(Json chunk) {
    if (chunk.number("skipped") > 0) {
      output.finish();
      screen.row("", Style.NOTICE, Words.count(chunk.number("skipped"), "byte") + " left out");
    }
    output.add(Base64.getDecoder().decode(chunk.text("data")));
  }

  private void note(String label, String text) {
    screen.label("").add(Style.QUIET, label + ": ").add(text).end();
  }

  /**
   * A record's fields that say something. A policy's terms, and output's sums, are left to JSON.
   */
  private static String fields(String prefix, Json record) {
    return record.fields().entrySet().stream()
        .filter(
            field ->
                !List.of("terms", "output").contains(field.getKey())
                    || field.getValue().fields().isEmpty())
        .map(field -> field(prefix + field.getKey(), field.getValue()))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String field(String name, Json value) {
    if (!value.fields().isEmpty()) {
      return fields(name + ".", value);
    }
    String json = value.toString();
    if (List.of("null", "false", "[]", "{}", "\"\"").contains(json)) {
      return "";
    }
    return name
        + "="
        + Excerpt.of(json.matches("\"[\\w./:@+-]+\"") ? value.text() : json, LONGEST_VALUE);
  }
}
