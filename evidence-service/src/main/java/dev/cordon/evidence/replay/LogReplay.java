package dev.cordon.evidence.replay;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Folds every run on the log. Of a run that has closed, it keeps only where it stands. */
public final class LogReplay {
  /** A run that has not closed yet. */
  private static final class Open {
    Optional<Run> run = Optional.empty();
    int refused;
  }

  private final Map<String, Open> open = new HashMap<>();
  private final Map<String, Standing> closed = new HashMap<>();
  private long records;

  /** Reads the run log as it stands. One batch is folded while the next is read. */
  public static LogReplay of(Bus bus, Codec codec) {
    LogReplay replay = new LogReplay();
    try (Batches<RunEvent> folding = new Batches<>(replay::add)) {
      bus.follow(Topics.RUNS, Map.of(), received -> folding.add(FromTopics.event(codec, received)));
    }
    return replay;
  }

  /** How many records were read. */
  public long records() {
    return records;
  }

  /** Newest first. */
  public List<Standing> runs() {
    return Stream.concat(
            closed.values().stream(),
            open.values().stream()
                .flatMap(each -> each.run.map(run -> Standing.of(run, each.refused)).stream()))
        .sorted(Comparator.comparing(Standing::createdAt).thenComparing(Standing::run).reversed())
        .toList();
  }

  /** The runs that have events on the log but no first one, as after a cut. */
  public List<String> headless() {
    return open.entrySet().stream()
        .filter(each -> each.getValue().run.isEmpty())
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  void add(RunEvent event) {
    records++;
    String id = event.getRun();
    if (!open.containsKey(id)
        && closed.computeIfPresent(id, (unused, was) -> was.refusingOneMore()) != null) {
      return;
    }
    Open known = open.computeIfAbsent(id, unused -> new Open());
    if (!(Fold.apply(known.run, event) instanceof Outcome.Accepted accepted)) {
      known.refused++;
    } else if (accepted.run().isClosed()) {
      closed.put(id, Standing.of(accepted.run(), known.refused));
      open.remove(id);
    } else {
      known.run = Optional.of(accepted.run());
    }
  }
}
