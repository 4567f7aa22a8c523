package dev.cordon.evidence.report;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.DamagedBlob;
import dev.cordon.platform.log.Outputs;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.OutputSummary;
import dev.cordon.schemas.avro.TestReport;
import dev.cordon.schemas.avro.TestResults;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds the test results of a captured round. */
public final class TestFinder {
  private final Blobs blobs;
  private final Outputs outputs;

  public TestFinder(Blobs blobs, Outputs outputs) {
    this.blobs = blobs;
    this.outputs = outputs;
  }

  /**
   * The reports among the artifacts. What the checks printed counts only when there is none, since
   * a runner that writes a report often prints the same tests too. One round is read at a time,
   * which bounds the memory.
   */
  public synchronized Optional<TestResults> find(Run run) throws IOException, InterruptedException {
    List<TestReport> reports = new ArrayList<>();
    for (Artifact artifact : run.round().capture().orElseThrow().getArtifacts()) {
      read(artifact).ifPresent(report -> reports.add(report.setPath(artifact.getPath()).build()));
    }
    if (reports.isEmpty()) {
      for (Command check : Script.checksRun(run)) {
        read(run, check).ifPresent(report -> reports.add(report.setCommand(check.id()).build()));
      }
    }
    return reports.isEmpty() ? Optional.empty() : Optional.of(Reports.sum(reports));
  }

  private Optional<TestReport.Builder> read(Artifact artifact) throws IOException {
    String name = artifact.getPath().substring(artifact.getPath().lastIndexOf('/') + 1);
    try (InputStream in = blobs.open(artifact.getContent())) {
      return Reports.read(name, in);
    } catch (NoSuchFileException | DamagedBlob | IllegalArgumentException e) {
      // Its name is all that is left to judge it by.
      return Reports.read(name, InputStream.nullInputStream())
          .map(report -> report.setProblem("its stored copy is missing or damaged"));
    }
  }

  private Optional<TestReport.Builder> read(Run run, Command check)
      throws IOException, InterruptedException {
    for (OutputSummary part : check.outputs()) {
      outputs.awaitWhole(run.id(), check.id(), part);
    }
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    AtomicBoolean hasHole = new AtomicBoolean();
    outputs.forEach(
        run.id(),
        check.id(),
        0,
        chunk -> {
          if (chunk.getStream() == OutputStreamName.stdout && stdout.size() <= Reports.MAX_BYTES) {
            hasHole.compareAndSet(false, chunk.getSkipped() > 0);
            stdout.writeBytes(hasHole.get() ? new byte[0] : AvroBytes.of(chunk.getData()));
          }
        });
    Optional<TestReport.Builder> report =
        Reports.read("", new ByteArrayInputStream(stdout.toByteArray()));
    return hasHole.get()
        ? report.map(it -> it.setProblem("part of the output was left out, past limits.output"))
        : report;
  }
}
