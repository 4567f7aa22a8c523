package dev.cordon.platform.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.WorkspaceRemoved;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Story;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebtTest {
  private final Story story = Story.external().recorded(0).then(new WorkspaceRemoved(), Story.NODE);
  private Database database;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    database = new Database(folder.resolve("tables.db"));
    store(story.run());
  }

  @AfterEach
  void close() throws IOException {
    database.close();
  }

  @Test
  void aRunIsOwedASummaryAndACardFromItsCloseUntilItHasEach() throws IOException {
    assertOwed(false, false);
    closeTheRun();
    assertOwed(true, true);
    summarise(false);
    assertOwed(false, true);
    new SearchTable(database).add(story.run().id(), new byte[0], List.of());
    assertOwed(false, false);
  }

  @Test
  void aSummaryThatWasReadBeforeTheCloseIsNotOwed() throws IOException {
    summarise(false);
    closeTheRun();
    assertOwed(false, true);
  }

  @Test
  void anArchivedRunIsOwedNothing() throws IOException {
    closeTheRun();
    summarise(true);
    assertOwed(false, false);
  }

  private void assertOwed(boolean summary, boolean card) throws IOException {
    assertThat(new ClosedTable(database).lacking()).isEqualTo(summary ? List.of("r") : List.of());
    assertThat(new SearchTable(database).missing())
        .isEqualTo(card ? List.of(story.run().id()) : List.of());
  }

  private void closeTheRun() throws IOException {
    store(story.then(new RunClosed(RunState.unchanged, Story.BLOB, Story.BLOB), "evidence").run());
  }

  private void store(Run run) throws IOException {
    Received record =
        new Received(new Letter("runs", null, new byte[0], Map.of()), 0, run.events(), Story.START);
    database.advance(record, () -> new EventTable(database).add(RunState.unknown, run, record));
  }

  private void summarise(boolean archived) throws IOException {
    ClosedRun summary =
        ClosedRun.newBuilder()
            .setRun("r")
            .setState(RunState.unchanged)
            .setCreatedAt(Story.START)
            .setClosedAt(Story.START)
            .setBundle(Story.BLOB)
            .setClosing(ByteBuffer.allocate(0))
            .setArchived(archived)
            .build();
    database.together(() -> new ClosedTable(database).put(summary, new byte[0]));
  }
}
