package dev.cordon.platform.duty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.InstantBus;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Signals;
import dev.cordon.platform.store.Database;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.Story;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a replica does when it is behind, or when the bus is unsure. */
@Timeout(60)
class HandoverTest {
  private static final RunId RUN = new RunId("r");

  private final InstantBus bus = new InstantBus();
  private final BlockingQueue<String> done = new LinkedBlockingQueue<>();
  private final Database database;
  private final Runs runs;
  private final Proposals proposals;

  HandoverTest(@TempDir Path folder) throws Exception {
    database = new Database(folder.resolve("tables.db"));
    runs = new Runs(bus, bus.codec(), database, new Signals());
    proposals = new Proposals(bus, bus.codec(), runs, InstantSource.system());
    proposals.propose(Story.external().events().get(0));
  }

  @AfterEach
  void closeTables() throws IOException {
    database.close();
  }

  @Test
  void workThatTheLastOwnerHasDoneIsNotDoneAgain() throws Exception {
    Freshness bringsNews = patience -> bus.send(proposals.copyOf(cancellation()));
    try (Reconciler<String> duty = reconciler(bringsNews)) {
      duty.start();
      assertThat(done.take()).isEqualTo("clean up");
    }
    assertThat(done).doesNotContain("cancel");
  }

  @Test
  void aReplicaThatIsCutOffWaitsUntilItHasCaughtUp() throws Exception {
    AtomicInteger tries = new AtomicInteger();
    Freshness backAtTheThirdTry =
        patience -> {
          if (tries.incrementAndGet() < 3) {
            throw new IOException("cut off");
          }
          done.add("catch up");
        };
    try (Reconciler<String> duty = reconciler(backAtTheThirdTry)) {
      duty.start();
      assertThat(List.of(done.take(), done.take())).containsExactly("catch up", "cancel");
    }
  }

  @Test
  void aWriteThatWasStoredCountsThoughItsAnswerWasLost() throws Exception {
    bus.loseNextAnswer();
    assertThat(proposals.propose(cancellation())).isInstanceOf(Outcome.Accepted.class);

    bus.loseNextAnswer();
    assertThatThrownBy(() -> bus.send(proposals.copyOf(cancellation())))
        .isInstanceOf(IOException.class);
  }

  @Test
  void aRecordThatComesTwiceCountsOnce() throws Exception {
    proposals.propose(cancellation());
    List.copyOf(bus.letters(Topics.RUNS)).forEach(again -> bus.store(again.letter()));

    assertThat(runs.find(RUN).orElseThrow().events()).isEqualTo(2);
  }

  private RunEvent cancellation() {
    return Events.next(runs.findOpen(RUN).orElseThrow(), new RunCancelled(), "admin", Story.START);
  }

  private Reconciler<String> reconciler(Freshness freshness) {
    return new Duties(runs, proposals, Ownership.SOLE, freshness, InstantSource.system())
        .ofService(
            "gateway",
            new Duty<>() {
              @Override
              public List<String> owed(Run run, Instant now) {
                return List.of(run.hasEnded() ? "clean up" : "cancel");
              }

              @Override
              public void perform(Run run, String work, Proposer log) {
                done.add(work);
              }
            });
  }
}
