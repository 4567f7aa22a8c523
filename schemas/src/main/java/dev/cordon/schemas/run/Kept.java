package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.TemplateChosen;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/** The fields behind {@link Keeping}. Only {@link Fold} writes them, on a fresh copy. */
final class Kept {
  /** How far a pause has come. */
  enum Pause {
    NONE,
    /** Foreground commands may still end. */
    REQUESTED,
    /** The sandbox goes, and then the snapshot is taken. */
    HALTED,
    /** The files are in the snapshot alone. */
    PAUSED,
    /** A node is awaited. */
    RESUMED
  }

  PVector<Snapshot> snapshots = TreePVector.empty();

  /** The commands that may have written since the last snapshot, each with its latest event. */
  PMap<String, Integer> writers = HashTreePMap.empty();

  int lastWrite;
  int requests;
  int restorations;
  Pause pause = Pause.NONE;
  boolean away;
  boolean entered;
  boolean released;
  boolean templateSettled;
  @Nullable String head;

  /** The agent's conversation, as the last snapshot holds it. */
  @Nullable String conversation;

  @Nullable Snapshot toRestore;
  @Nullable String wantedNode;
  @Nullable Instant since;
  @Nullable TemplateChosen template;
  Lease lease = Lease.NONE;
  List<String> variables = List.of();

  Kept copy() {
    Kept copy = new Kept();
    copy.snapshots = snapshots;
    copy.writers = writers;
    copy.lastWrite = lastWrite;
    copy.requests = requests;
    copy.restorations = restorations;
    copy.pause = pause;
    copy.away = away;
    copy.entered = entered;
    copy.released = released;
    copy.templateSettled = templateSettled;
    copy.head = head;
    copy.conversation = conversation;
    copy.toRestore = toRestore;
    copy.wantedNode = wantedNode;
    copy.since = since;
    copy.template = template;
    copy.lease = lease;
    copy.variables = variables;
    return copy;
  }
}
