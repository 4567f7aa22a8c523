package dev.cordon.workspace.history;

import dev.cordon.platform.git.Cancellation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.ProgressMonitor;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.pack.PackConfig;

/** Writes and moves the pack files that hold history. A pack never changes once it is written. */
public final class Packs {
  private Packs() {}

  /** Writes a pack, and its index, of what {@code wanted} reaches and {@code known} does not. */
  public static void write(
      Repository from,
      Set<ObjectId> wanted,
      Set<ObjectId> known,
      Path into,
      Cancellation cancellation)
      throws IOException {
    PackConfig config = new PackConfig();
    config.setDeltaCompress(false);
    config.setCompressionLevel(Deflater.BEST_SPEED);
    try (ObjectReader reader = from.newObjectReader();
        PackWriter writer = new PackWriter(config, reader)) {
      ProgressMonitor monitor = cancellation.monitor();
      writer.setDeltaBaseAsOffset(true);
      writer.preparePack(monitor, wanted, known);
      String name = "pack-" + writer.computeName().name();
      try (OutputStream out = create(into.resolve(name + ".pack"))) {
        writer.writePack(monitor, monitor, out);
      }
      try (OutputStream out = create(into.resolve(name + ".idx"))) {
        writer.writeIndex(out);
      }
    }
  }

  /** Shares one folder's packs with another. Both must be out of every sandbox's reach. */
  public static void link(Path from, Path into) throws IOException {
    for (Path file : filesIn(from)) {
      Path link = into.resolve(file.getFileName());
      if (Files.exists(link)) {
        continue;
      }
      try {
        Files.createLink(link, file);
      } catch (FileSystemException onAnotherDisk) {
        Files.copy(file, link);
      }
    }
  }

  /** Gives a folder packs of its own, so that writing to them harms nobody else. */
  public static void copy(Path from, Path into, Cancellation cancellation) throws IOException {
    for (Path file : filesIn(from)) {
      try (FileChannel in = FileChannel.open(file);
          FileChannel out =
              FileChannel.open(
                  into.resolve(file.getFileName()),
                  StandardOpenOption.CREATE_NEW,
                  StandardOpenOption.WRITE)) {
        for (long at = 0; at < in.size(); at += in.transferTo(at, 64L << 20, out)) {
          cancellation.check();
        }
      }
    }
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private static OutputStream create(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
  }
}
