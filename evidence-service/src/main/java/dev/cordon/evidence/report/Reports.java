package dev.cordon.evidence.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.ReportFormat;
import dev.cordon.schemas.avro.TestCase;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a test report from other bytes, reads it, and sums reports up. */
final class Reports {
  /** The largest report that is read. */
  static final int MAX_BYTES = 32 << 20;

  private static final int SNIFFED_BYTES = 16 << 10;

  /** What the listed reports may take of an event. */
  private static final int LISTED_BYTES = 48_000;

  private static final Pattern ROOT =
      Pattern.compile(
          "\\s*+(?:(?:<\\?.*?\\?>|<!--.*?-->|<![^>]*+>)\\s*+){0,50}+<([\\w:.-]+)", Pattern.DOTALL);
  private static final Pattern TAP =
      Pattern.compile(
          "(?m)^(?:TAP version 1[2-4]$|(?:not )?ok 1(?: |$)|1\\.\\.\\d+\\R(?:not )?ok\\b)");
  private static final Pattern JUNIT_NAME = Pattern.compile("(?:TEST-.*|(?i:junit).*)\\.xml");

  private Reports() {}

  /**
   * Reads a file if it is a report, by its content, or if its name says that it should be one.
   *
   * @param name the file's own name; empty for a command's output
   */
  static Optional<TestReport.Builder> read(String name, InputStream bytes) throws IOException {
    BufferedInputStream in = new BufferedInputStream(bytes);
    in.mark(SNIFFED_BYTES);
    Optional<ReportFormat> format = formatOf(name, decode(in.readNBytes(SNIFFED_BYTES)));
    if (format.isEmpty()) {
      return Optional.empty();
    }
    in.reset();
    byte[] all = in.readNBytes(MAX_BYTES + 1);
    if (all.length > MAX_BYTES) {
      return Optional.of(unreadable(format.get(), "it is over the limit of 32 MiB"));
    }
    String text = decode(all);
    return Optional.of(
        (format.get() == ReportFormat.junit ? JunitReader.read(text) : TapReader.read(text))
            .report());
  }

  static TestReport.Builder unreadable(ReportFormat format, String why) {
    return TestReport.newBuilder().setFormat(format).setProblem(why);
  }

  /** Counts every report, and lists what fits, the most telling first. */
  static TestResults sum(List<TestReport> reports) {
    List<TestReport> sorted = new ArrayList<>(reports);
    sorted.sort(
        Comparator.comparing((TestReport report) -> report.getProblem().isEmpty())
            .thenComparing(report -> report.getFailed() == 0)
            .thenComparing(report -> report.getSkipped() == 0));
    List<TestReport> listed = new ArrayList<>();
    int room = LISTED_BYTES;
    for (TestReport report : sorted) {
      TestReport.Builder fitted =
          TestReport.newBuilder(report).setFailures(new ArrayList<>()).setSkips(new ArrayList<>());
      room -= AvroBytes.encode(fitted.build()).length;
      if (room < 0) {
        break;
      }
      room = fill(fitted.getFailures(), report.getFailures(), room);
      room = fill(fitted.getSkips(), report.getSkips(), room);
      listed.add(fitted.build());
    }
    return TestResults.newBuilder()
        .setPassed(reports.stream().mapToLong(TestReport::getPassed).sum())
        .setFailed(reports.stream().mapToLong(TestReport::getFailed).sum())
        .setSkipped(reports.stream().mapToLong(TestReport::getSkipped).sum())
        .setFlaky(reports.stream().mapToLong(TestReport::getFlaky).sum())
        .setUnreadable((int) reports.stream().filter(it -> it.getProblem().isPresent()).count())
        .setReports(listed)
        .setReportsLeftOut(reports.size() - listed.size())
        .build();
  }

  /** Tests leave a quarter of the room to the names and counts of further reports. */
  private static int fill(List<TestCase> into, List<TestCase> cases, int room) {
    int left = room;
    for (TestCase each : cases) {
      int size = AvroBytes.encode(each).length;
      if (left - size < LISTED_BYTES / 4) {
        break;
      }
      into.add(each);
      left -= size;
    }
    return left;
  }

  private static Optional<ReportFormat> formatOf(String name, String start) {
    Matcher root = ROOT.matcher(start);
    boolean isXml = root.lookingAt();
    boolean isJunit =
        isXml
            ? JunitReader.ROOTS.contains(root.group(1)) || JUNIT_NAME.matcher(name).matches()
            : name.endsWith(".xml");
    if (isJunit) {
      return Optional.of(ReportFormat.junit);
    }
    return name.endsWith(".tap") || (!isXml && TAP.matcher(start).find())
        ? Optional.of(ReportFormat.tap)
        : Optional.empty();
  }

  /** Bytes that are no text in the encoding become U+FFFD, since a test may print any. */
  private static String decode(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, 100), ISO_8859_1);
    if (start.startsWith("\377\376") || start.startsWith("\376\377")) {
      return new String(bytes, UTF_16);
    }
    if (start.matches("(?is)<\\?xml[^>]*encoding=.(?:iso-8859-1|windows-1252).*")) {
      return new String(bytes, ISO_8859_1);
    }
    int mark = start.startsWith("\357\273\277") ? 3 : 0;
    return new String(bytes, mark, bytes.length - mark, UTF_8);
  }
}
