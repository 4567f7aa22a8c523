package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Inert;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Rows under their fields' names. Nothing is cut: a cell that is too wide shifts its own row. */
public final class Table {
  private static final int WIDEST = 40;

  private Table() {}

  public static void show(Screen screen, List<String> columns, List<Json> rows) {
    List<String> heads =
        columns.stream().map(name -> Words.spoken(name).toUpperCase(Locale.ROOT)).toList();
    List<List<String>> cells =
        rows.stream()
            .map(
                row ->
                    columns.stream()
                        .map(name -> Inert.line(row.text(name)).replace("\t", "\\t"))
                        .toList())
            .toList();
    int[] widths = heads.stream().mapToInt(String::length).toArray();
    for (List<String> row : cells) {
      Arrays.setAll(widths, at -> Math.max(widths[at], Math.min(WIDEST, row.get(at).length())));
    }
    screen.line(Style.QUIET, line(heads, widths));
    cells.forEach(row -> screen.line(line(row, widths)));
  }

  private static String line(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int at = 0; at < widths.length; at++) {
      line.append(cells.get(at))
          .append(" ".repeat(Math.max(0, widths[at] - cells.get(at).length()) + 2));
    }
    return line.toString().stripTrailing();
  }
}
