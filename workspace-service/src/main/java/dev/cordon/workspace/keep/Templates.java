package dev.cordon.workspace.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.SnapshotWriter;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TemplateChosen;
import dev.cordon.schemas.avro.TemplateSettled;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.disk.Stat;
import dev.cordon.workspace.snapshot.Restorer;
import dev.cordon.workspace.snapshot.Walk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Builds templates and puts them into workspaces. A set-up runs before any agent, with the checkout
 * out of its sight, and all that it can see is in the template's key. So a run that differs in any
 * way that could matter gets another template, and cannot change this one.
 */
final class Templates {
  private static final String ROOT = "root";

  private final NodeDisk disk;
  private final SnapshotStore store;

  Templates(NodeDisk disk, SnapshotStore store) {
    this.disk = disk;
    this.store = store;
  }

  /** Looks for the template. If it is not there, leaves only the lockfiles in the workspace. */
  TemplateChosen choose(Run run) throws IOException {
    RunId id = run.id();
    putBack(id);
    List<String> named = run.keeping().pendingTemplate().orElseThrow().getLockfiles();
    Digest key = keyOf(run, new Lockfiles(disk.project(id), named));
    boolean found = touch(key);
    if (!found) {
      Files.move(disk.workspace(id), aside(id), StandardCopyOption.ATOMIC_MOVE);
      new Lockfiles(aside(id).resolve("project"), named)
          .copyTo(Files.createDirectories(disk.project(id)));
    }
    return new TemplateChosen(key.toString(), found);
  }

  /** The run that built a template gets its files in the same way as every later one. */
  TemplateSettled settle(Run run, Cancellation cancellation) throws IOException {
    RunId id = run.id();
    if (run.hasEnded()) {
      putBack(id);
      return new TemplateSettled(false);
    }
    Digest key = Digest.parse(run.keeping().template().orElseThrow().getKey());
    if (Files.exists(aside(id)) && !touch(key)) {
      save(id, key, cancellation);
    }
    putBack(id);
    apply(id, key, cancellation);
    return new TemplateSettled(true);
  }

  private static Digest keyOf(Run run, Lockfiles lockfiles) throws IOException {
    Task task = run.task();
    return Digest.of(
        Json.bytes(
            List.of(
                "template 1",
                run.admission().orElseThrow().getPolicy().getDigest(),
                run.terms().getSandbox().getImage().orElse(""),
                task.getRepo().orElse(""),
                new TreeMap<>(task.getEnv()),
                task.getPath(),
                lockfiles.describe())));
  }

  private void save(RunId id, Digest key, Cancellation cancellation) throws IOException {
    Path draft = store.templates().resolve(".draft-" + id);
    Removal.remove(draft);
    try (SnapshotReader reader = store.reader(draft);
        SnapshotWriter writer = store.writer(draft)) {
      Stored root =
          new Walk(reader, writer, Templates::belongs, Optional.empty(), cancellation)
              .take(disk.run(id), Optional.empty())
              .root();
      Disk.write(draft.resolve(ROOT), root.toString().getBytes(US_ASCII));
      Disk.publish(draft, folderOf(key));
    } catch (IOException e) {
      if (!touch(key)) { // Otherwise another run was quicker, and the first one stands.
        throw e;
      }
    } finally {
      Removal.remove(draft);
    }
  }

  private static boolean belongs(String path) {
    String top = path.split("/", 2)[0];
    return top.equals(SnapshotStore.PROJECT.get(0))
        ? !path.equals("workspace/project/.git")
        : top.equals(SnapshotStore.HOME.get(0)) && RunLayout.isKept(path);
  }

  /** Files are made apart and then moved in, so that a crash never leaves half of one. */
  private void apply(RunId id, Digest key, Cancellation cancellation) throws IOException {
    Path staged = disk.run(id).resolve("template");
    Removal.remove(staged);
    try (SnapshotReader reader = store.reader(folderOf(key))) {
      if (!touch(key)) {
        throw new DamagedSnapshot("its template has been removed", null);
      }
      Stored root = Stored.parse(Files.readString(folderOf(key).resolve(ROOT), ISO_8859_1));
      new Restorer(reader, cancellation).restore(root, Files.createDirectory(staged));
    } catch (DamagedSnapshot e) {
      Removal.remove(folderOf(key)); // The next run builds it again.
      throw e;
    }
    merge(staged, disk.run(id));
    Removal.remove(staged);
  }

  /** The checkout's own files win, and nothing is moved through one of its links. */
  private static void merge(Path from, Path to) throws IOException {
    Files.setAttribute(from, "unix:mode", 0700);
    try (Stream<Path> entries = Files.list(from)) {
      for (Path entry : entries.toList()) {
        Path target = to.resolve(Objects.requireNonNull(entry.getFileName()));
        Stat stat = Stat.of(entry);
        if (Files.exists(target, NOFOLLOW_LINKS)) {
          if (stat.isFolder() && Files.isDirectory(target, NOFOLLOW_LINKS)) {
            merge(entry, target);
          }
        } else if (stat.isFolder()) {
          Files.setAttribute(entry, "unix:mode", 0700); // Moving a folder writes to it.
          Files.setAttribute(Files.move(entry, target), "unix:mode", stat.mode() & 07777);
        } else {
          Files.move(entry, target);
        }
      }
    }
  }

  /** Drops what a set-up left, and brings the checkout back. */
  private void putBack(RunId id) throws IOException {
    if (Files.exists(aside(id))) {
      Removal.remove(disk.run(id).resolve(String.join("/", SnapshotStore.HOME)));
      Removal.remove(disk.workspace(id));
      Files.move(aside(id), disk.workspace(id), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Says whether a template exists, and keeps it from retention for another period. */
  private boolean touch(Digest key) throws IOException {
    if (!Files.exists(folderOf(key).resolve(ROOT))) {
      return false;
    }
    Files.setLastModifiedTime(folderOf(key), FileTime.from(Instant.now()));
    return true;
  }

  private Path folderOf(Digest key) {
    return store.templates().resolve(key.hex());
  }

  private Path aside(RunId id) {
    return disk.run(id).resolve("checkout-aside");
  }
}
