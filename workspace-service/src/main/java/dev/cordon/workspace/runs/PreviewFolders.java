package dev.cordon.workspace.runs;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.git.lfs.LfsTransfers;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.Preview;
import dev.cordon.schemas.run.Run;
import dev.cordon.workspace.checkout.FileCheckout;
import dev.cordon.workspace.checkout.Planned;
import dev.cordon.workspace.disk.Removal;
import dev.cordon.workspace.rules.PathSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * Writes a captured tree out for a review's preview. It reads Cordon's own repository and never the
 * run's workspace, so the preview shows what would be delivered and nothing else that the agent
 * left.
 */
public record PreviewFolders(NodeDisk disk, Blobs blobs, LfsTransfers lfs) {
  /** Starts from nothing, so it can be repeated after a crash. */
  public void checkOut(Run run, Preview preview, Cancellation cancellation) throws IOException {
    remove(run, preview);
    Path root = Disk.privateFolder(disk.preview(run.id(), preview.id()));
    Path project =
        Files.createDirectories(disk.previewWorkspace(run.id(), preview.id()).resolve("project"));
    PathSet hidden = PathSet.of(run.terms().getWorkspace().getHiddenPaths());
    ObjectId tree = ObjectId.fromString(preview.request().getTree().orElseThrow());
    try (Repository store = Repositories.bare(RunFolder.of(disk, run).store());
        ObjectReader reader = store.newObjectReader()) {
      // A captured tree keeps the base's version of each hidden file.
      List<Planned> files =
          Planned.in(reader, tree, cancellation).stream()
              .filter(file -> !isHidden(hidden, file.path()))
              .toList();
      LfsFolder large = LfsFolder.of(root);
      gather(run, pointersIn(reader, files), large, cancellation);
      new FileCheckout(store, large, project, cancellation).write(files);
      Removal.remove(large.root());
    }
  }

  public void remove(Run run, Preview preview) throws IOException {
    Removal.remove(disk.preview(run.id(), preview.id()));
  }

  private static boolean isHidden(PathSet hidden, GitPath path) {
    String raw = path.raw();
    for (int end = raw.length(); end > 0; end = raw.lastIndexOf('/', end - 1)) {
      if (hidden.names(new GitPath(raw.substring(0, end)))) {
        return true;
      }
    }
    return false;
  }

  private static Set<LfsPointer> pointersIn(ObjectReader reader, List<Planned> files)
      throws IOException {
    Set<LfsPointer> pointers = new LinkedHashSet<>();
    for (Planned file : files) {
      if (file.conversion().lfs()) {
        LfsPointer.in(reader, file.entry()).ifPresent(pointers::add);
      }
    }
    return pointers;
  }

  /** The change's LFS objects are blobs; the base's come from its repository. */
  private void gather(Run run, Set<LfsPointer> wanted, LfsFolder into, Cancellation cancellation)
      throws IOException {
    for (BlobRef blob : run.round().capture().orElseThrow().getLfsObjects()) {
      try (InputStream content = blobs.open(blob)) {
        into.put(LfsPointer.of(blob), content, cancellation);
      }
    }
    List<LfsPointer> ofBase = wanted.stream().filter(object -> !into.has(object)).toList();
    if (ofBase.isEmpty() || run.task().getRepo().isEmpty()) {
      return;
    }
    LfsFolder cache = lfs.download(Remote.parse(run.task().getRepo().get()), ofBase, cancellation);
    for (LfsPointer object : ofBase) {
      if (cache.has(object)) {
        try (InputStream content = Files.newInputStream(cache.pathOf(object))) {
          into.put(object, content, cancellation);
        }
      }
    }
  }
}
