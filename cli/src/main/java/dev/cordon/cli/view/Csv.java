package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Inert;
import dev.cordon.cli.terminal.Screen;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rows as CSV in which text stays text: a spreadsheet takes none of it for a formula, a number or a
 * date.
 */
public final class Csv {
  private static final String SIGN = "[=+\\-@\uff1d\uff0b\uff0d\uff20]";
  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";

  /** Where the list separator is a semicolon, a spreadsheet starts a new cell after one. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*+" + SIGN + ")");

  private static final Pattern VALUE =
      Pattern.compile(
          "\\h*(?:[$(]?[.,]?\\d[\\d.,/: -]*(?:e[+-]?\\d+)?[%)]?|true|false|"
              + MONTH
              + "[ /-]?\\d+|\\d+[ /-]?"
              + MONTH
              + ")\\h*",
          Pattern.CASE_INSENSITIVE);

  private Csv() {}

  public static void show(Screen screen, List<String> columns, List<Json> rows) {
    screen.line(String.join(",", columns));
    for (Json row : rows) {
      screen.line(
          columns.stream().map(name -> cell(row.get(name))).collect(Collectors.joining(",")));
    }
  }

  static String cell(Json value) {
    if (value.isNumber() || value.text().isEmpty()) {
      return value.text();
    }
    String text = Inert.line(value.text()).replace("\t", "\\t");
    String guarded =
        VALUE.matcher(text).matches() ? "'" + text : FORMULA.matcher(text).replaceAll("$1'");
    return '"' + guarded.replace("\"", "\"\"") + '"';
  }
}
