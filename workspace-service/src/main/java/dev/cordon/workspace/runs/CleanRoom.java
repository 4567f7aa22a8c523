package dev.cordon.workspace.runs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.ChangePack;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.TreeDiff;
import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.AppliedChange;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.workspace.checkout.FileCheckout;
import dev.cordon.workspace.checkout.Planned;
import dev.cordon.workspace.disk.Removal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * Makes a clean room's checkout what it is to be: the validated run's base, with or without its
 * change.
 */
final class CleanRoom {
  private final RunFolder folder;
  private final Blobs blobs;
  private final Cancellation cancellation;

  CleanRoom(RunFolder folder, Blobs blobs, Cancellation cancellation) {
    this.folder = folder;
    this.blobs = blobs;
    this.cancellation = cancellation;
  }

  void furnish(Validated validated, WorkspaceReady ready) throws IOException {
    if (!ready.getBaseCommit().equals(validated.getBaseCommit())) {
      throw new RunFailure(
          "unknown_ref",
          "The files that run " + validated.getRun() + " started from are no longer there.");
    }
    if (validated.getChange().isPresent()) {
      apply(validated.getChange().get(), ready.getBaseCommit());
    }
  }

  /** The change comes from the pack that the reviewer's patch came from, and stays uncommitted. */
  private void apply(AppliedChange change, Optional<String> base) throws IOException {
    Path scratch = folder.root().resolve("change");
    try (ChangePack pack =
            ChangePack.open(blobs, change.getPack(), base, change.getTree(), scratch);
        Repository store = Repositories.bare(folder.store());
        ObjectReader reader = store.newObjectReader()) {
      copyObjects(pack, store);
      Set<GitPath> changed = new HashSet<>();
      for (TreeDiff.Difference difference : pack.diff().differences()) {
        changed.add(difference.path());
        if (Stream.of(difference.before(), difference.after())
                .anyMatch(side -> side != null && !side.kind().isBlob())
            && difference.after() != null) {
          throw new RunFailure(
              "bad_change",
              "A clean room cannot take a change to the submodule " + difference.path() + ".");
        }
        if (difference.before() != null) {
          remove(RawPaths.resolve(folder.project(), difference.path()));
        }
      }
      LfsFolder large = LfsFolder.of(scratch);
      for (BlobRef blob : change.getLfsObjects()) {
        try (InputStream content = blobs.open(blob)) {
          large.put(LfsPointer.of(blob), content, cancellation);
        }
      }
      List<Planned> files =
          Planned.in(reader, ObjectId.fromString(change.getTree()), cancellation).stream()
              .filter(file -> changed.contains(file.path()))
              .toList();
      Path staged = Files.createDirectory(scratch.resolve("files"));
      new FileCheckout(store, large, staged, cancellation).write(files);
      for (Planned file : files) {
        Path target = RawPaths.resolve(folder.project(), file.path());
        makeFolder(Objects.requireNonNull(target.getParent()));
        Files.move(RawPaths.resolve(staged, file.path()), target);
      }
    } finally {
      Removal.remove(scratch);
    }
  }

  private static void copyObjects(ChangePack pack, Repository store) throws IOException {
    try (ObjectInserter inserter = Repositories.packInserter(store)) {
      for (ObjectId id : pack.diff().newObjects()) {
        ObjectLoader object = pack.reader().open(id);
        try (InputStream content = object.openStream()) {
          inserter.insert(object.getType(), object.getSize(), content);
        }
      }
      inserter.flush();
    }
  }

  /** As git does, it removes the folders that this leaves empty. */
  private void remove(Path path) throws IOException {
    Removal.remove(path);
    try {
      for (Path up = path.getParent();
          up != null && !up.equals(folder.project());
          up = up.getParent()) {
        Files.delete(up);
      }
    } catch (DirectoryNotEmptyException inUse) {
      // It and all above it stay.
    }
  }

  /** It fails on a link, so that nothing is written through one. */
  private void makeFolder(Path path) throws IOException {
    if (!path.equals(folder.project())) {
      makeFolder(Objects.requireNonNull(path.getParent()));
      if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
        Files.createDirectory(path);
      }
    }
  }
}
