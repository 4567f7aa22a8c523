package dev.cordon.executor.egress;

import dev.cordon.platform.duty.Threads;
import dev.cordon.platform.network.TrafficDigest;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.LockfileChange;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.ScriptRun;
import dev.cordon.schemas.avro.SecretUse;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Writes one sandbox's records in batches, off the path of its requests, and sums them up. */
public final class Traffic {
  private static final int MOST_IN_CHUNK = 200;
  private static final int MOST_CHUNK_BYTES = 192 * 1024;
  private static final int MOST_NAMED = 50;
  private static final ScheduledExecutorService TIMER =
      Executors.newScheduledThreadPool(2, Threads.named("traffic"));

  /** Writes a chunk, however long that takes, and returns its record. */
  @FunctionalInterface
  public interface Sink {
    RunOutput send(TrafficChunk chunk) throws InterruptedException;
  }

  private final int sandbox;
  private final Sink sink;
  private final BlockingQueue<SpecificRecord> waiting =
      new ArrayBlockingQueue<>(10 * MOST_IN_CHUNK);
  private final AtomicBoolean due = new AtomicBoolean();
  private final TrafficDigest digest = new TrafficDigest();
  private final Set<String> reached = new TreeSet<>();
  private final Set<String> refused = new TreeSet<>();
  private final Set<String> unlocked = new TreeSet<>();
  private final Set<String> secrets = new TreeSet<>();
  private final Set<String> scripts = new TreeSet<>();
  private final Set<String> lockfiles = new TreeSet<>();
  private final Map<String, Integer> installs = new TreeMap<>();
  private int chunks;
  private boolean finished;
  private @Nullable TrafficRecorded summary;

  Traffic(int sandbox, Sink sink) {
    this.sandbox = sandbox;
    this.sink = sink;
  }

  /** Takes a record of any kind that a chunk holds. When too many wait, the caller writes them. */
  @SuppressWarnings("FutureReturnValueIgnored") // What a flush leaves is written by the next.
  void add(SpecificRecord record) {
    while (!waiting.offer(record)) {
      flush();
    }
    if (due.compareAndSet(false, true)) {
      TIMER.schedule(this::flush, 200, TimeUnit.MILLISECONDS);
    }
  }

  /** Writes what waits, and nothing from then on. Empty if there never was a record. */
  synchronized Optional<TrafficRecorded> finish() {
    flush();
    if (!finished && chunks > 0) {
      summary =
          new TrafficRecorded(
              sandbox,
              chunks,
              digest.finish(),
              List.copyOf(reached),
              List.copyOf(refused),
              installs,
              List.copyOf(unlocked),
              List.copyOf(secrets),
              List.copyOf(scripts),
              List.copyOf(lockfiles));
    }
    finished = true;
    return Optional.ofNullable(summary);
  }

  private synchronized void flush() {
    due.set(false);
    boolean interrupted = Thread.interrupted();
    try {
      while (!finished && !waiting.isEmpty()) {
        TrafficChunk chunk =
            new TrafficChunk(
                sandbox,
                chunks++,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        for (int bytes = 0, count = 0;
            count < MOST_IN_CHUNK && bytes < MOST_CHUNK_BYTES && !waiting.isEmpty();
            count++) {
          SpecificRecord record = waiting.remove();
          bytes += AvroBytes.encode(record).length;
          put(record, chunk);
        }
        digest.add(sink.send(chunk));
      }
    } catch (InterruptedException e) {
      interrupted = true; // The chunk is counted, so the seal reports it if it is missing.
    } finally {
      if (finished) {
        waiting.clear();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void put(SpecificRecord record, TrafficChunk chunk) {
    if (record instanceof ConnectionRecord connection) {
      chunk.getConnections().add(connection);
      note(connection.getAllowed() ? reached : refused, connection.getHost());
    } else if (record instanceof InstallRecord install) {
      PackageFile file = install.getDownload();
      chunk.getInstalls().add(install);
      installs.merge(file.getManager(), 1, Integer::sum);
      note(unlocked, file.getLocked() ? "" : file.getName() + "@" + file.getVersion());
    } else if (record instanceof ScriptRun script) {
      chunk.getScripts().add(script);
      note(
          scripts, script.getName() + script.getVersion().map(version -> "@" + version).orElse(""));
    } else if (record instanceof LockfileChange change) {
      chunk.getLockfiles().add(change);
      note(lockfiles, Excerpt.of(change.getPath(), 300));
    } else {
      chunk.getSecrets().add((SecretUse) record);
      secrets.add(((SecretUse) record).getName());
    }
  }

  private static void note(Set<String> names, String name) {
    if (!name.isEmpty() && names.size() < MOST_NAMED) {
      names.add(name);
    }
  }
}
