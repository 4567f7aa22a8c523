package dev.cordon.evidence.report;

import static java.util.Objects.requireNonNullElse;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ReportFormat;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the Test Anything Protocol, versions 12 to 14, with subtests and YAML blocks. */
final class TapReader {
  private static final int MAX_DEPTH = 100;
  private static final int LONGEST_LINE = 4000;
  private static final Pattern POINT =
      Pattern.compile("(not )?ok(?:\\s+\\d+\\b)?(?:\\s+-(?=\\s|$))?(\\s.*)?", Pattern.DOTALL);
  private static final Pattern PLAN =
      Pattern.compile("1\\.\\.(\\d{1,9})\\s*(?:#(.*))?", Pattern.DOTALL);
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?i)\\s#\\s*(?:skip|todo)\\S*\\s*(.*)", Pattern.DOTALL);
  private static final Pattern REASON = Pattern.compile("(?:error|message):\\s*(.*)");

  /** A test's line, and what the lines after it have said so far. */
  private static final class Point {
    int depth;
    boolean ok;
    boolean isSuite;
    String name = "";
    @Nullable String skipped;
    final StringBuilder reason = new StringBuilder();
  }

  private final Tally tally = new Tally(ReportFormat.tap);
  private final NavigableMap<Integer, String> subtests = new TreeMap<>();
  private int deepestFailure = -1;
  private @Nullable Point point;
  private int blockIndent = -1;
  private boolean inReason;
  private int streams;
  private int plans;
  private long planned;
  private long reported;

  private TapReader() {}

  static Tally read(String text) {
    TapReader reader = new TapReader();
    text.lines().map(line -> Excerpt.of(line, LONGEST_LINE)).forEach(reader::take);
    reader.count();
    if (reader.plans < Math.max(1, reader.streams)) {
      reader.tally.unreadable(
          text.isBlank() ? "it is empty" : "it has no plan, so the tests may have been cut short");
    } else if (reader.planned != reader.reported) {
      reader.tally.unreadable(
          "it plans " + reader.planned + " tests and reports " + reader.reported);
    }
    return reader.tally;
  }

  private void take(String line) {
    String text = line.strip();
    int indent = line.length() - line.stripLeading().length();
    if (point != null && blockIndent >= 0 && (text.isEmpty() || indent >= blockIndent)) {
      inBlock(point, text, indent);
    } else if (point != null && indent > 4 * point.depth && text.equals("---")) {
      blockIndent = indent;
    } else if (text.startsWith("# Subtest:")) {
      count();
      subtests.put(Math.min(indent / 4, MAX_DEPTH), unescape(text.substring(10).strip()));
    } else if (text.startsWith("#")) {
      if (point != null && !point.ok) {
        note(point, text.substring(1).strip());
      }
    } else if (indent % 4 == 0 && indent / 4 <= MAX_DEPTH) {
      outsideBlock(text, indent / 4);
    }
  }

  private void outsideBlock(String text, int depth) {
    Matcher test = POINT.matcher(text);
    Matcher plan = PLAN.matcher(text);
    if (test.matches()) {
      count();
      begin(depth, test.group(1) == null, requireNonNullElse(test.group(2), ""));
    } else if (plan.matches() && depth == 0) {
      count();
      plans++;
      planned += Integer.parseInt(plan.group(1));
      if (Integer.parseInt(plan.group(1)) == 0 && plan.group(2) != null) {
        tally.skip("", "(all)", plan.group(2).replaceFirst("(?i)^\\s*skip\\S*", ""));
      }
    } else if (text.regionMatches(true, 0, "Bail out!", 0, 9)) {
      tally.unreadable("the tests gave up: " + text);
    } else if (depth == 0 && text.startsWith("TAP version ")) {
      count();
      streams++;
    }
  }

  private void begin(int depth, boolean ok, String description) {
    Point next = new Point();
    Matcher directive = DIRECTIVE.matcher(description);
    boolean directed = directive.find();
    next.depth = depth;
    next.ok = ok;
    next.name =
        unescape((directed ? description.substring(0, directive.start()) : description).strip());
    next.skipped = directed ? unescape(directive.group(1)) : null;
    reported += depth == 0 ? 1 : 0;
    point = next;
  }

  /** Only the block's own keys count, so nothing in an error's text can pass for a result. */
  private void inBlock(Point current, String text, int indent) {
    if (text.isEmpty() || indent > blockIndent) {
      if (inReason) {
        note(current, text);
      }
    } else if (text.equals("...")) {
      count();
    } else {
      Matcher reason = REASON.matcher(text);
      inReason = reason.matches();
      current.isSuite |= text.equals("type: 'suite'");
      if (inReason && !reason.group(1).matches("[|>][-+]?")) {
        note(current, reason.group(1).replaceFirst("^(['\"`])(.*)\\1$", "$2"));
      }
    }
  }

  /** Counts the last test. A suite is no test, unless it alone shows a failure or a skip. */
  private void count() {
    Point done = point;
    point = null;
    blockIndent = -1;
    inReason = false;
    if (done == null) {
      return;
    }
    subtests.tailMap(done.depth, true).clear();
    String suite = String.join(" > ", subtests.values());
    boolean failed = !done.ok && done.skipped == null;
    boolean failedWithin = deepestFailure > done.depth;
    deepestFailure = failed || failedWithin ? done.depth : deepestFailure;
    if (done.skipped != null) {
      tally.skip(suite, done.name, done.skipped);
    } else if (failed && !(done.isSuite && failedWithin)) {
      tally.fail(1, suite, done.name, done.reason.toString());
    } else if (!failed && !done.isSuite) {
      tally.pass(true);
    }
  }

  private static void note(Point current, String line) {
    if (current.reason.length() <= Tally.MESSAGE_CHARS) {
      current.reason.append(line).append('\n');
    }
  }

  private static String unescape(String text) {
    return text.replaceAll("\\\\([\\\\#])", "$1");
  }
}
