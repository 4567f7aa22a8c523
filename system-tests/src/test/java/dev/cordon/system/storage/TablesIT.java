package dev.cordon.system.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.store.ClosedTable;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.EventTable;
import dev.cordon.platform.store.FirstEvents;
import dev.cordon.platform.store.IndexTable;
import dev.cordon.platform.store.Login;
import dev.cordon.platform.store.OutputTable;
import dev.cordon.platform.store.RunList;
import dev.cordon.platform.store.SearchTable;
import dev.cordon.platform.store.SearchTable.Fact;
import dev.cordon.platform.store.TraceTable;
import dev.cordon.platform.store.TrafficTable;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.avro.IndexRecord;
import dev.cordon.schemas.avro.OutputChunk;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.run.Events;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.system.cluster.Postgres;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tables give the same answers in SQLite and in PostgreSQL, and outlast the server's faults.
 */
class TablesIT {
  private static final RunId RUN = new RunId("r");
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  private static final String TOPIC = "topic";
  private static Postgres postgres;

  @TempDir Path folder;
  private final String process = "p" + UUID.randomUUID().toString().substring(0, 8);
  private final List<String> losses = new ArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    postgres = new Postgres();
  }

  @AfterAll
  static void stop() throws IOException {
    postgres.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void idsSortByTheirBytes(String engine) throws IOException {
    try (Database database = open(engine)) {
      IndexTable index = new IndexTable(database);
      ClosedTable closed = new ClosedTable(database);
      for (String id : List.of("a_b", "B", "ab", "a-c", "A", "a", "10", "9")) {
        accept(database, id);
        long seq = index.last().map(IndexRecord::getSeq).orElse(0L) + 1;
        database.together(
            () -> {
              index.add(new IndexRecord("{}", seq, id));
              closed.put(summary(id, false), id.getBytes(UTF_8));
            });
      }
      List<String> up = List.of("10", "9", "A", "B", "a", "a-c", "a_b", "ab");
      EventTable events = new EventTable(database);
      assertThat(events.openRuns()).isEqualTo(up);
      assertThat(index.runsAfter("", 99)).isEqualTo(up);
      assertThat(closed.after("B", 2)).map(it -> new String(it, UTF_8)).containsExactly("a", "a-c");
      assertThat(events.newest(Optional.empty(), Optional.of(run("a-c")), 3))
          .containsExactly("a", "B", "A");
      assertThat(
              new FirstEvents(database).before(Long.MAX_VALUE, "", Optional.of(RunState.queued), 2))
          .map(FirstEvents.Row::run)
          .containsExactly("ab", "a_b");
      assertThat(new RunList(database).walk(Optional.empty(), row -> !row.id().value().equals("B")))
          .contains(new RunId("B"));
      assertThat(closed.oldestOnTheLogs()).contains(NOW);
      assertThat(closed.lacking()).isEmpty();
      assertThat(new SearchTable(database).missing()).isEmpty();
      assertThat(events.at(0, 1).orElseThrow().value()).asString(UTF_8).isEqualTo("B");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void anyTextIsKeptAndFound(String engine) throws IOException {
    List<Fact> facts =
        List.of("nul\0NPM", "'; -- \\x00 npm", "İ😀\uffffnPm", noise(9000) + "-npm", "ÉCOLE", "")
            .stream()
            .map(subject -> new Fact("kind", subject, "\0" + subject, "c", 1))
            .toList();
    try (Database database = open(engine)) {
      accept(database, "r");
      SearchTable search = new SearchTable(database);
      search.add(RUN, new byte[0], facts);
      search.add(RUN, new byte[] {1}, facts);
      assertThat(search.facts(RUN, "kind", "")).isEqualTo(facts);
      assertThat(search.facts(RUN, "kind", "npm")).isEqualTo(facts.subList(0, 4));
      assertThat(search.facts(RUN, "kind", "211cole")).as("an escape of É").isEmpty();
      assertThat(search.card(RUN).orElseThrow()).containsExactly(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void noOutputOfANodeStopsTheReaderAndAllOfItGoesWithItsRun(String engine) throws IOException {
    try (Database database = open(engine)) {
      accept(database, "r");
      OutputTable output = new OutputTable(database);
      TraceTable traces = new TraceTable(database);
      TrafficTable traffic = new TrafficTable(database);
      for (String id : List.of("r", "\0", noise(400), noise(9000))) {
        for (String text : List.of("", "a repeat")) {
          byte[] bytes = text.getBytes(UTF_8);
          database.together(
              () -> {
                output.add(id, chunk(id, bytes));
                traces.add(id, Trace.newBuilder().setCommand(id).setSequence(0).build(), bytes);
                traffic.add(
                    id, TrafficChunk.newBuilder().setSandbox(1).setSequence(0).build(), bytes);
              });
        }
      }
      assertThat(output.from(RUN, "r", 0, 9)).containsExactly(chunk("r", new byte[0]));
      assertThat(traces.from(RUN, "r", 0, 9)).containsExactly(new byte[0]);
      assertThat(traffic.sandboxes(RUN)).containsExactly(1);
      assertThat(traffic.next(RUN, 1, 0).orElseThrow()).isEmpty();

      database.together(() -> new ClosedTable(database).put(summary("r", true), new byte[1]));
      assertThat(output.has(RUN, "r", 0)).isFalse();
      assertThat(new RunList(database).events()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void aRecordThatFailsLeavesNoTraceAndADraftTakesTheTablesPlace(String engine) throws IOException {
    try (Database database = open(engine)) {
      accept(database, "old");
      assertThatThrownBy(() -> accept(database, "old")).isInstanceOf(IOException.class);
      assertThat(database.offsets(TOPIC)).isEqualTo(Map.of(0, 1L));
      try (Database abandoned = database.draft()) {
        accept(abandoned, "abandoned");
      }
      try (Database draft = database.draft()) {
        accept(draft, "new");
        assertThat(new EventTable(database).openRuns()).containsExactly("old");
        database.replaceWith(draft, () -> {});
      }
      database.dropDraft();
      accept(database, "next");
    }
    try (Database database = open(engine)) {
      assertThat(new EventTable(database).openRuns()).containsExactly("new", "next");
      assertThat(database.offsets(TOPIC)).isEqualTo(Map.of(0, 2L));
      database.empty();
      assertThat(database.offsets(TOPIC)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgres"})
  void aSecondProcessOfTheSameNameIsRefused(String engine) throws IOException {
    try (Database first = open(engine)) {
      assertThatThrownBy(() -> open(engine).close()).hasMessageContaining("its own cordon.process");
      accept(first, "r");
    }
  }

  @Test
  void namesThatDifferOnlyInCaseOrAtTheirEndHaveTheirOwnTables() throws IOException {
    for (String name : List.of("x", "X", "n".repeat(62) + "1", "n".repeat(62) + "2")) {
      try (Database database = new Database(login(postgres.password()), name, losses::add)) {
        assertThat(database.offsets(TOPIC)).isEmpty();
        accept(database, "r");
      }
    }
  }

  @Test
  void whatACrashOfTheServerLosesIsWrittenAgain() throws Exception {
    try (Database database = open("postgres")) {
      for (int i = 0; i < 300; i++) {
        accept(database, "r" + i);
      }
      postgres.crash();
      assertThatThrownBy(() -> accept(database, "late")).hasMessageContaining("cannot connect");
      postgres.start();
      accept(database, "late");
      assertThat(new RunList(database).events()).isEqualTo(301);
      assertThat(losses).isEmpty();
    }
  }

  @Test
  void aCommitWhoseConnectionBreaksIsMadeOnce() throws Exception {
    try (Database database = open("postgres")) {
      IndexTable index = new IndexTable(database);
      IndexRecord entry = new IndexRecord("{}", 1L, "r");
      Database.Writes broken =
          () -> {
            index.add(entry);
            disconnectAll();
          };
      assertThatThrownBy(() -> database.advance(record(0, ""), broken))
          .as("it breaks before the commit")
          .hasMessageContaining("the database failed");
      assertThat(index.last()).isEmpty();
      database.together(broken);
      assertThat(index.after(0, 9)).containsExactly(entry);
    }
  }

  @Test
  void aProcessWhoseTablesAnotherTookMeanwhileWritesNoMore() throws Exception {
    try (Database first = open("postgres")) {
      accept(first, "first");
      disconnectAll();
      try (Database second = open("postgres")) {
        accept(second, "second");
      }
      assertThatThrownBy(() -> accept(first, "third")).hasMessageContaining("another process");
      assertThat(losses).hasSize(1);
    }
    try (Database database = open("postgres")) {
      assertThat(new EventTable(database).openRuns()).containsExactly("first", "second");
    }
  }

  @Test
  void aWrongPasswordIsNamedAndNotShown() {
    assertThatThrownBy(() -> new Database(login("not-the-one"), process, losses::add).close())
        .hasMessageContainingAll(postgres.url(), "password authentication failed")
        .hasMessageNotContaining("not-the-one");
  }

  private Database open(String engine) throws IOException {
    return engine.equals("sqlite")
        ? new Database(folder.resolve(process + ".db"))
        : new Database(login(postgres.password()), process, losses::add);
  }

  private static Login login(String password) {
    return new Login(postgres.url(), Optional.of(Postgres.USER), Optional.of(password));
  }

  private static void disconnectAll() throws IOException {
    try {
      postgres.execute(
          "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
              + " WHERE application_name LIKE 'cordon %'");
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private static void accept(Database database, String id) throws IOException {
    Received record = record(database.offsets(TOPIC).getOrDefault(0, 0L), id);
    database.advance(record, () -> new EventTable(database).add(RunState.unknown, run(id), record));
  }

  private static Received record(long offset, String value) {
    return new Received(new Letter(TOPIC, null, value.getBytes(UTF_8), Map.of()), 0, offset, NOW);
  }

  private static Run run(String id) {
    TaskAccepted task =
        TaskAccepted.newBuilder().setTask(Task.newBuilder().build()).setTaskDigest("").build();
    return Fold.replay(List.of(Events.first(new RunId(id), task, "admin", NOW))).orElseThrow();
  }

  private static ClosedRun summary(String id, boolean archived) {
    return ClosedRun.newBuilder()
        .setRun(id)
        .setState(RunState.failed)
        .setCreatedAt(NOW)
        .setClosedAt(NOW)
        .setBundle(new BlobRef("", 0L))
        .setClosing(ByteBuffer.allocate(0))
        .setArchived(archived)
        .build();
  }

  private static OutputChunk chunk(String command, byte[] data) {
    return new OutputChunk(command, 0, OutputStreamName.stdout, 1L << 40, ByteBuffer.wrap(data));
  }

  /** Characters of three bytes each, which do not compress. */
  private static String noise(int length) {
    return new String(new Random(length).ints(length, 0x4e00, 0x9fff).toArray(), 0, length);
  }
}
