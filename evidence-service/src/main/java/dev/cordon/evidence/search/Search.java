package dev.cordon.evidence.search;

import dev.cordon.evidence.compare.Card;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.PastRun;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Selection;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.RunList;
import dev.cordon.platform.store.SearchTable;
import dev.cordon.platform.store.SearchTable.Fact;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers questions about many runs. */
public final class Search {
  /**
   * One thing that a run did and a search asked for, or the run alone if it asked for nothing.
   *
   * @param event the number of the event that shows it; none while its sandbox is still at work
   */
  public record Hit(
      String run,
      Instant createdAt,
      String state,
      String agent,
      String repo,
      String kind,
      String match,
      String detail,
      String command,
      Optional<Integer> event) {}

  /** Hits, newest run first. A run's hits are never split between two pages. */
  public record Hits(List<Hit> items, Optional<String> next) {}

  /** A run's card, and its facts if they are not in the table. */
  private record Entry(Card card, Optional<List<Fact>> facts) {}

  private final Runs runs;
  private final Outputs outputs;
  private final Blobs blobs;
  private final RunList list;
  private final SearchTable table;

  public Search(Runs runs, Outputs outputs, Blobs blobs, Database database) {
    this.runs = runs;
    this.outputs = outputs;
    this.blobs = blobs;
    list = new RunList(database);
    table = new SearchTable(database);
  }

  /**
   * Stores what is missing of every closed run. A question does so too, for the runs that it meets.
   */
  public void fill() throws IOException, InterruptedException {
    List<RunId> missing = table.missing();
    if (!missing.isEmpty()) {
      outputs.catchUp();
    }
    for (RunId id : missing) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      entry(id);
    }
  }

  /** The runs that meet every criterion. The page ends with the run that fills {@code limit}. */
  public Hits find(
      Selection selection, Map<Criterion, String> patterns, Optional<Run> after, int limit)
      throws IOException, InterruptedException {
    List<Hit> hits = new ArrayList<>();
    outputs.catchUp();
    Optional<RunId> last =
        list.walk(
            after,
            row -> {
              Optional<Entry> entry = selected(selection, row);
              if (entry.isPresent()) {
                hits.addAll(hits(row.id(), entry.get(), patterns));
              }
              return hits.size() < limit;
            });
    return new Hits(hits, last.map(RunId::value));
  }

  /** The selected runs' cards, newest first. */
  public List<Card> cards(Selection selection) throws IOException, InterruptedException {
    List<Card> cards = new ArrayList<>();
    outputs.catchUp();
    list.walk(
        Optional.empty(),
        row -> {
          selected(selection, row).map(Entry::card).ifPresent(cards::add);
          return true;
        });
    return cards;
  }

  private Optional<Entry> selected(Selection selection, RunList.Row row) throws IOException {
    return selection.admits(row.id().value(), row.createdAt())
        ? entry(row.id()).filter(entry -> selection.covers(entry.card().heading()))
        : Optional.empty();
  }

  private Optional<Entry> entry(RunId id) throws IOException {
    Optional<byte[]> stored = table.card(id);
    if (stored.isPresent()) {
      return Optional.of(
          new Entry(Json.MAPPER.readValue(stored.get(), Card.class), Optional.empty()));
    }
    Optional<Run> run = runs.find(id);
    if (run.isEmpty()) {
      return Optional.empty();
    }
    PastRun past = PastRun.of(run.get(), runs.history(), outputs);
    Card card = Card.of(past);
    List<Fact> facts = Facts.of(past, blobs);
    if (run.get().isClosed()) {
      table.add(id, Json.bytes(card), facts);
    }
    return Optional.of(new Entry(card, Optional.of(facts)));
  }

  private List<Hit> hits(RunId id, Entry entry, Map<Criterion, String> patterns)
      throws IOException {
    List<Fact> found = new ArrayList<>();
    for (Map.Entry<Criterion, String> asked : patterns.entrySet()) {
      Criterion kind = asked.getKey();
      List<Fact> facts =
          entry.facts().isPresent()
              ? entry.facts().get()
              : table.facts(id, kind.word, Criterion.clue(asked.getValue()));
      List<Fact> matching =
          facts.stream()
              .filter(
                  fact ->
                      fact.kind().equals(kind.word)
                          && kind.matches(asked.getValue(), fact.subject()))
              .sorted(Comparator.comparing(Fact::subject).thenComparing(Fact::detail))
              .toList();
      if (matching.isEmpty()) {
        return List.of();
      }
      found.addAll(matching);
    }
    Selection.Heading run = entry.card().heading();
    return (patterns.isEmpty() ? List.of(new Fact("", "", "", "", 1)) : found)
        .stream()
            .map(
                fact ->
                    new Hit(
                        run.run(),
                        run.createdAt(),
                        run.state(),
                        run.agent(),
                        run.repo(),
                        fact.kind(),
                        fact.subject(),
                        fact.detail(),
                        fact.command(),
                        Optional.of(fact.event()).filter(seq -> seq > 0)))
            .toList();
  }
}
