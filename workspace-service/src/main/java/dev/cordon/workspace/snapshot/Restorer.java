package dev.cordon.workspace.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.snapshot.DamagedSnapshot;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotDiff;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.Stored;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;

/**
 * Writes a snapshot's files into a folder that nothing else is using. It only ever makes new names:
 * what is there already stays, and a link is never written through.
 */
public final class Restorer {
  private final SnapshotReader reader;
  private final Cancellation cancellation;

  public Restorer(SnapshotReader reader, Cancellation cancellation) {
    this.reader = reader;
    this.cancellation = cancellation;
  }

  public void restore(Stored listing, Path folder) throws IOException {
    fill(listing, folder, 0);
  }

  private void fill(Stored listing, Path folder, int depth) throws IOException {
    if (depth > SnapshotDiff.MAX_DEPTH) {
      throw new DamagedSnapshot("it is nested too deep", null);
    }
    for (Item item : reader.list(listing).values()) {
      cancellation.check();
      Path path = folder.resolve(RawPaths.toPath(item.name()));
      if (!Files.exists(path, NOFOLLOW_LINKS)) {
        make(item, path, depth);
      } else if (item.isFolder() && Files.isDirectory(path, NOFOLLOW_LINKS)) {
        fill(item.content(), path, depth + 1);
      }
    }
  }

  private void make(Item item, Path path, int depth) throws IOException {
    if (item.kind() == Item.Kind.LINK) {
      Files.createSymbolicLink(
          path, RawPaths.toPath(new String(reader.bytes(item.content()), ISO_8859_1)));
      return;
    }
    if (item.isFolder()) {
      fill(item.content(), Files.createDirectory(path), depth + 1);
    } else {
      try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
        reader.copy(item.content(), out);
      }
    }
    // Build tools go by times. The mode comes last, since it may lock the owner out.
    Files.setLastModifiedTime(path, FileTime.from(item.modified(), TimeUnit.NANOSECONDS));
    Files.setAttribute(path, "unix:mode", item.mode());
  }
}
