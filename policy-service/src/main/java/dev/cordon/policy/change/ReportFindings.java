package dev.cordon.policy.change;

import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.run.TestNames;
import java.util.ArrayList;
import java.util.List;

/** What a round's test reports say, since a check can exit with 0 over tests that failed. */
final class ReportFindings {
  private ReportFindings() {}

  static List<Finding.Builder> of(TestResults tests) {
    List<Finding.Builder> findings = new ArrayList<>();
    if (tests.getFailed() > 0) {
      List<String> names = TestNames.of(tests, TestReport::getFailures);
      findings.add(
          counted(FindingKind.tests_failed, Risk.high, tests.getFailed(), "failed", names));
    }
    if (tests.getUnreadable() > 0) {
      List<String> reports =
          tests.getReports().stream()
              .filter(report -> report.getProblem().isPresent())
              .flatMap(report -> report.getPath().or(report::getCommand).stream())
              .toList();
      findings.add(
          Findings.of(
                  FindingKind.tests_failed,
                  Risk.high,
                  "Test reports cannot be read to their end, and may hide failures"
                      + naming(reports))
              .setItems(Findings.first(reports))
              .setCount(tests.getUnreadable()));
    }
    if (tests.getSkipped() > 0) {
      // Many suites always skip a few. To skip one more, a change must touch a test or its
      // settings.
      Risk risk = tests.getPassed() + tests.getFailed() == 0 ? Risk.high : Risk.low;
      List<String> names = TestNames.of(tests, TestReport::getSkips);
      findings.add(
          counted(FindingKind.tests_skipped, risk, tests.getSkipped(), "did not run", names));
    }
    return findings;
  }

  private static Finding.Builder counted(
      FindingKind kind, Risk risk, long count, String verb, List<String> names) {
    return Findings.of(
            kind, risk, count + (count == 1 ? " test " : " tests ") + verb + naming(names))
        .setItems(Findings.first(names))
        .setCount((int) Math.min(count, Integer.MAX_VALUE));
  }

  private static String naming(List<String> names) {
    return names.isEmpty() ? "." : ": " + Findings.named(names) + ".";
  }
}
