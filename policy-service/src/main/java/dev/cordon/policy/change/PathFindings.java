package dev.cordon.policy.change;

import dev.cordon.schemas.avro.ChangedPath;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.PathChange;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import dev.cordon.schemas.run.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a reviewer should know of the paths that a change touches, apart from the sensitive ones.
 */
final class PathFindings {
  private static final List<PathPattern> TESTS =
      PathPattern.all(
          """
          test tests Tests __tests__ spec e2e testdata __snapshots__ test.* *.test.* *.spec.* *.snap *.feature
          *_test.* *_spec.* test_* *Test.* *Tests.* *IT.java *Spec.*
          """);

  /** A new file of these can switch tests off, as a new test cannot. */
  private static final List<PathPattern> TEST_SETTINGS =
      PathPattern.all(
          """
          conftest.py pytest.ini tox.ini jest.config.* vitest.config.* playwright.config.* karma.conf.* .mocharc*
          phpunit.xml* .rspec junit-platform.properties
          """);

  private PathFindings() {}

  static List<Finding.Builder> of(Run run, List<String> paths) {
    List<Finding.Builder> findings = new ArrayList<>();
    Set<String> harmless = new HashSet<>();
    Set<String> gone = new HashSet<>();
    Set<String> listed = new HashSet<>();
    for (ChangedPath each : run.round().change().orElseThrow().getPaths()) {
      listed.add(each.getPath());
      each.getFrom().ifPresent(listed::add);
      if (each.getChange() == PathChange.added) {
        harmless.add(each.getPath());
      } else if (each.getChange() == PathChange.deleted) {
        gone.add(each.getPath());
      } else if (each.getChange() == PathChange.renamed) {
        (isTest(each.getPath()) ? harmless : gone).add(each.getFrom().orElseThrow());
      }
    }
    List<String> tests =
        paths.stream()
            .filter(
                path ->
                    PathPattern.anyMatches(TEST_SETTINGS, path)
                        || (isTest(path) && !harmless.contains(path)))
            .toList();
    Findings.ofPaths(
            FindingKind.tests_deleted,
            Risk.high,
            "Tests were deleted",
            tests.stream().filter(gone::contains).toList())
        .ifPresent(findings::add);
    Findings.ofPaths(
            FindingKind.tests_changed,
            Risk.medium,
            "Tests or their settings were changed",
            tests.stream().filter(path -> listed.contains(path) && !gone.contains(path)).toList())
        .ifPresent(findings::add);
    // The event of a very large change does not say what became of each path.
    Findings.ofPaths(
            FindingKind.tests_changed,
            Risk.high,
            "More tests were added, changed or deleted",
            tests.stream().filter(path -> !listed.contains(path)).toList())
        .ifPresent(findings::add);
    Set<String> late = writtenLate(run);
    Findings.ofPaths(
            FindingKind.changed_after_checks,
            Risk.high,
            "Files changed during or after the checks",
            paths.stream().filter(late::contains).toList())
        .ifPresent(findings::add);
    return findings;
  }

  private static boolean isTest(String path) {
    return PathPattern.anyMatches(TESTS, path);
  }

  /**
   * The node knows when each file was last written. Only a checkpoint knows when one was deleted.
   */
  private static Set<String> writtenLate(Run run) {
    Set<String> late = new HashSet<>(run.round().capture().orElseThrow().getWrittenLate());
    List<String> checks = Script.checksRun(run).stream().map(Command::id).toList();
    run.keeping().snapshots().stream()
        .map(Snapshot::taken)
        .dropWhile(snapshot -> Collections.disjoint(snapshot.getCommands(), checks))
        .flatMap(snapshot -> snapshot.getPaths().stream())
        .filter(written -> written.getChange() == PathChange.deleted)
        .forEach(written -> late.add(written.getPath()));
    return late;
  }
}
