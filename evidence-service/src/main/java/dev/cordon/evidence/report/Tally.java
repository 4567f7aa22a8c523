package dev.cordon.evidence.report;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ReportFormat;
import dev.cordon.schemas.avro.TestCase;
import dev.cordon.schemas.avro.TestReport;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts one report's tests, and keeps the first of those that failed or were skipped. */
final class Tally {
  /** How much of a reason is worth collecting. */
  static final int MESSAGE_CHARS = 500;

  private static final int NAME_CHARS = 300;
  private static final int LISTED = 100;
  private static final Pattern COLOUR = Pattern.compile("(?:\033|#x1B)\\[[0-9;]{0,30}m");

  private final ReportFormat format;
  private final List<TestCase> failures = new ArrayList<>();
  private final List<TestCase> skips = new ArrayList<>();
  private int passed;
  private int failed;
  private int skipped;
  private int flaky;
  private @Nullable String problem;

  Tally(ReportFormat format) {
    this.format = format;
  }

  void pass(boolean atFirstTry) {
    passed++;
    flaky += atFirstTry ? 0 : 1;
  }

  void fail(int count, String suite, String name, String message) {
    failed += count;
    list(failures, suite, name, message);
  }

  void skip(String suite, String name, String message) {
    skipped++;
    list(skips, suite, name, message);
  }

  /** Takes tests that were counted as passed for skipped after all. */
  void neverRan(int count) {
    passed -= count;
    skipped += count;
  }

  /** Notes why the report cannot be read to its end. The first reason stands. */
  void unreadable(String why) {
    if (problem == null) {
      problem = Excerpt.of(why, MESSAGE_CHARS);
    }
  }

  int passed() {
    return passed;
  }

  int failed() {
    return failed;
  }

  TestReport.Builder report() {
    return TestReport.newBuilder()
        .setFormat(format)
        .setPassed(passed)
        .setFailed(failed)
        .setSkipped(skipped)
        .setFlaky(flaky)
        .setProblem(problem)
        .setFailures(failures)
        .setSkips(skips);
  }

  private static void list(List<TestCase> cases, String suite, String name, String message) {
    if (cases.size() < LISTED) {
      cases.add(
          new TestCase(
              Excerpt.of(suite, NAME_CHARS),
              Excerpt.of(name, NAME_CHARS),
              Excerpt.of(COLOUR.matcher(message).replaceAll("").strip(), MESSAGE_CHARS)));
    }
  }
}
