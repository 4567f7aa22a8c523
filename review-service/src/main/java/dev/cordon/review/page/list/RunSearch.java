package dev.cordon.review.page.list;

import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.store.FirstEvents;
import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TaskSource;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds runs by the words of their tasks, newest first. Only those that it finds are folded. */
public final class RunSearch {
  private static final int SHOWN = 30;
  private static final int BATCH = 200;
  private static final int MOST_READ = 20_000;

  /**
   * Some runs.
   *
   * @param next the run after which to go on, if there may be more
   */
  public record Found(List<Run> runs, Optional<String> next) {}

  private final FirstEvents table;
  private final Codec codec;
  private final Runs runs;

  public RunSearch(FirstEvents table, Codec codec, Runs runs) {
    this.table = table;
    this.codec = codec;
    this.runs = runs;
  }

  /** Runs that hold every word. With no words, all but the clean rooms. */
  public Found find(String text, Optional<RunState> state, Optional<Run> after) throws IOException {
    List<String> words = Words.sought(text);
    List<Run> found = new ArrayList<>();
    long created = after.map(run -> run.createdAt().toEpochMilli()).orElse(Long.MAX_VALUE);
    String last = after.map(run -> run.id().value()).orElse("");
    for (int read = 0; read < MOST_READ; read += BATCH) {
      List<FirstEvents.Row> rows = table.before(created, last, state, BATCH);
      for (FirstEvents.Row row : rows) {
        if (matches(codec.decode(row.value(), RunEvent.class), words)) {
          if (found.size() == SHOWN) {
            return new Found(found, Optional.of(last));
          }
          runs.find(new RunId(row.run())).ifPresent(found::add);
        }
        created = row.created();
        last = row.run();
      }
      if (rows.size() < BATCH) {
        return new Found(found, Optional.empty());
      }
    }
    return new Found(found, Optional.of(last));
  }

  private static boolean matches(RunEvent first, List<String> words) {
    if (!(first.getBody() instanceof TaskAccepted accepted)) {
      return false;
    }
    if (words.isEmpty()) {
      return accepted.getValidates().isEmpty();
    }
    Task task = accepted.getTask();
    List<String> texts = new ArrayList<>(List.of(first.getRun(), first.getBy()));
    Stream.of(
            task.getPrompt(),
            task.getRepo(),
            task.getRef(),
            task.getAgent(),
            task.getSource().flatMap(TaskSource::getKey))
        .forEach(text -> text.ifPresent(texts::add));
    texts.addAll(task.getCommands());
    return Words.holds(String.join("\n", texts), words);
  }
}
