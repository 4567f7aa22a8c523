package dev.cordon.evidence.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The reports under {@code reports/} are as the real tools wrote them: see
 * scripts/make-test-reports.
 */
class ReportsTest {
  @ParameterizedTest
  @CsvSource({
    "surefire.xml, 3, 2, 1, 1",
    "pytest.xml,   3, 2, 2, 0",
    "jest.xml,     3, 2, 2, 0",
    "node.xml,     2, 2, 2, 0",
    "node.tap,     2, 2, 2, 0"
  })
  void countsAreThoseOfTheTestsThatRan(String name, int passed, int failed, int skipped, int flaky)
      throws IOException {
    TestReport report = read(name, real(name));

    assertThat(report.getProblem()).isEmpty();
    assertThat(
            List.of(report.getPassed(), report.getFailed(), report.getSkipped(), report.getFlaky()))
        .containsExactly(passed, failed, skipped, flaky);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "surefire.xml | totals                     | expected: <€12> but was: <€11> | no carrier",
        "pytest.xml   | test_totals                | '€11' == '€12'                 | no carrier",
        "jest.xml     | cart totals <€> & \"tax\"  | \"total\": 11                  | ``",
        "node.xml     | totals <€> & \"tax\" #1    | 11 !== 12                      | no carrier",
        "node.tap     | totals <€> & \"tax\" #1    | 11 !== 12                      | no carrier"
      },
      quoteCharacter = '`')
  void failuresAndSkipsAreNamedWithTheirReasons(
      String name, String test, String message, String skip) throws IOException {
    TestReport report = read(name, real(name));

    assertThat(report.getFailures())
        .filteredOn(failure -> failure.getName().equals(test))
        .singleElement()
        .satisfies(failure -> assertThat(failure.getMessage()).contains(message));
    assertThat(report.getSkips().get(0).getName()).endsWith("ships");
    assertThat(report.getSkips().get(0).getMessage()).endsWith(skip);
  }

  @ParameterizedTest
  @ValueSource(strings = {"surefire.xml", "pytest.xml", "jest.xml", "node.xml", "node.tap"})
  void aReportThatIsCutShortIsUnreadableAndNeverPasses(String name) throws IOException {
    byte[] whole = real(name);
    int end =
        name.endsWith(".tap") ? new String(whole, ISO_8859_1).indexOf("\n1..3") : whole.length - 2;

    for (int length = 0; length < end; length += 37) {
      assertThat(read(name, Arrays.copyOf(whole, length)).getProblem())
          .as("at %d", length)
          .isPresent();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"surefire.xml", "node.tap"})
  void lineEndsEncodingsAndNamesChangeNothing(String name) throws IOException {
    String text = new String(real(name), UTF_8);
    TestReport usual = read(name, real(name));

    assertThat(read("results", text.replace("\n", "\r\n").getBytes(UTF_8))).isEqualTo(usual);
    assertThat(read("results", ("\uFEFF" + text).getBytes(UTF_8))).isEqualTo(usual);
    assertThat(read("results", text.getBytes(StandardCharsets.UTF_16))).isEqualTo(usual);
  }

  @Test
  void noEntityIsExpandedAndNoFileIsRead(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private"), "not for reports");
    String xml =
        """
        <!DOCTYPE testsuite [<!ENTITY x SYSTEM "%s">]>
        <testsuite><testcase name="t"><failure>&x;</failure></testcase></testsuite>
        """
            .formatted(file.toUri());

    TestReport report = read("junit.xml", xml.getBytes(UTF_8));

    assertThat(report.getProblem()).isPresent();
    assertThat(report.toString()).doesNotContain("not for reports");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1..2;ok 1                    | plans 2 tests and reports 1",
        "1..2;ok 1;Bail out! no disk  | no disk",
        "ok 1;ok 2                    | no plan"
      })
  void aTapStreamThatEndsEarlySaysWhy(String lines, String problem) throws IOException {
    assertThat(read("", lines.replace(';', '\n').getBytes(UTF_8)).getProblem().orElseThrow())
        .contains(problem);
  }

  @ParameterizedTest
  @CsvSource({"coverage.xml, <coverage/>", "notes.txt, all is ok", "page.html, <html>ok 1</html>"})
  void otherFilesAreNoReports(String name, String text) throws IOException {
    assertThat(Reports.read(name, new ByteArrayInputStream(text.getBytes(UTF_8)))).isEmpty();
  }

  @Test
  void aReportPastTheLimitIsUnreadable() throws IOException {
    assertThat(read("big.tap", new byte[Reports.MAX_BYTES + 1]).getProblem().orElseThrow())
        .contains("32 MiB");
  }

  @Test
  void manyReportsAreAllCountedAndFitAnEvent() throws IOException {
    List<TestReport> reports =
        new ArrayList<>(Collections.nCopies(500, read("jest.xml", real("jest.xml"))));
    reports.add(read("empty.tap", new byte[0]));

    TestResults results = Reports.sum(reports);

    assertThat(results.getFailed()).isEqualTo(1000);
    assertThat(results.getUnreadable()).isOne();
    assertThat(results.getReports().get(0).getProblem()).contains("it is empty");
    assertThat(AvroBytes.encode(results).length).isLessThan(50_000);
  }

  private static TestReport read(String name, byte[] bytes) throws IOException {
    return Reports.read(name, new ByteArrayInputStream(bytes)).orElseThrow().build();
  }

  private static byte[] real(String name) throws IOException {
    try (InputStream in = ReportsTest.class.getResourceAsStream("/reports/" + name)) {
      return in.readAllBytes();
    }
  }
}
