package dev.cordon.review.validation;

import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.TestNames;
import java.util.List;
import java.util.Optional;

/** Compares two runs' test reports. */
final class TestShift {
  private static final int MOST_LISTED = 50;

  private TestShift() {}

  /**
   * The first tests that fail in one run, and neither fail nor are skipped in the other. It names
   * none unless the other's reports list all such tests, since one left out may have failed too.
   */
  static List<String> failingOnlyIn(Run one, Run other) {
    Optional<TestResults> theirs = testsOf(other).filter(TestShift::isWhole);
    if (theirs.isEmpty()) {
      return List.of();
    }
    List<String> failed = TestNames.of(theirs.get(), TestReport::getFailures);
    List<String> skipped = TestNames.of(theirs.get(), TestReport::getSkips);
    return testsOf(one).stream()
        .flatMap(tests -> TestNames.of(tests, TestReport::getFailures).stream())
        .filter(name -> !failed.contains(name) && !skipped.contains(name))
        .limit(MOST_LISTED)
        .toList();
  }

  private static Optional<TestResults> testsOf(Run run) {
    return run.round().change().flatMap(ChangeRecorded::getTests);
  }

  private static boolean isWhole(TestResults tests) {
    long listed =
        tests.getReports().stream()
            .mapToLong(report -> report.getFailures().size() + report.getSkips().size())
            .sum();
    return tests.getUnreadable() == 0 && listed == tests.getFailed() + tests.getSkipped();
  }
}
