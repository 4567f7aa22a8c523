package dev.cordon.evidence.seal;

import dev.cordon.evidence.bundle.Bundler;
import dev.cordon.evidence.change.ChangeRecorder;
import dev.cordon.evidence.report.TestFinder;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/** Owes a patch for each capture, a seal before each review, and a bundle at the end. */
public final class EvidenceDuty implements Duty<EvidenceDuty.Work> {
  /** A piece of the evidence service's work. */
  public enum Work {
    RECORD,
    SEAL,
    CLOSE
  }

  private final Runs runs;
  private final ChangeRecorder recorder;
  private final TestFinder tests;
  private final Sealer sealer;
  private final Bundler bundler;

  public EvidenceDuty(
      Runs runs, ChangeRecorder recorder, TestFinder tests, Sealer sealer, Bundler bundler) {
    this.runs = runs;
    this.tests = tests;
    this.recorder = recorder;
    this.sealer = sealer;
    this.bundler = bundler;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    Round round = run.round();
    if (run.awaitsRecording()) {
      return List.of(Work.RECORD);
    }
    if (!run.hasEnded() && round.assessment().isPresent() && round.seal().isEmpty()) {
      return List.of(Work.SEAL);
    }
    return run.awaitsClosing() ? List.of(Work.CLOSE) : List.of();
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    SpecificRecord done =
        switch (work) {
          case RECORD ->
              ChangeRecorded.newBuilder(
                      recorder.record(run.baseCommit(), run.round().capture().orElseThrow()))
                  .setTests(tests.find(run).orElse(null))
                  .build();
          case SEAL -> sealer.seal(run);
          case CLOSE -> bundler.close(run, sealer.seal(run));
        };
    if (log.propose(run, done) instanceof Outcome.Refused && done instanceof RunClosed lost) {
      Optional<RunClosed> standing = runs.find(run.id()).flatMap(Run::closing);
      if (standing.isPresent()) {
        bundler.discard(lost, standing.get());
      }
    }
  }
}
