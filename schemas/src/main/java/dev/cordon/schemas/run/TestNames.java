package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.TestCase;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import java.util.List;
import java.util.function.Function;

/** Names tests in the same way wherever a review speaks of them. */
public final class TestNames {
  private TestNames() {}

  /** The tests that the reports list, such as their failures. */
  public static List<String> of(TestResults tests, Function<TestReport, List<TestCase>> which) {
    return tests.getReports().stream()
        .map(which)
        .flatMap(List::stream)
        .map(it -> it.getSuite().isEmpty() ? it.getName() : it.getSuite() + " > " + it.getName())
        .distinct()
        .toList();
  }
}
