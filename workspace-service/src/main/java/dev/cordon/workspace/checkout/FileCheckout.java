package dev.cordon.workspace.checkout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.eclipse.jgit.lib.Constants.OBJ_BLOB;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.platform.git.lfs.LfsFolder;
import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.workspace.disk.Stat;
import dev.cordon.workspace.rules.Conversion;
import dev.cordon.workspace.rules.LineEnds;
import dev.cordon.workspace.tree.Baseline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jgit.lib.CoreConfig;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.util.io.EolStreamTypeUtil;

/**
 * Writes files into a folder, on every core. Each is created anew, in folders that this checkout
 * made, so nothing is ever written through a link.
 */
public final class FileCheckout {
  private static final int BATCH = 64;
  private static final int LONGEST_TARGET = 4095;
  private static final Set<OpenOption> CREATE =
      Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  private static final FileAttribute<?> PLAIN = permissions("rw-r--r--");
  private static final FileAttribute<?> EXECUTABLE = permissions("rwxr-xr-x");

  private final Repository store;
  private final Path root;
  private final LfsFolder lfs;
  private final Cancellation cancellation;

  /**
   * Makes a checkout that writes an LFS file whole if {@code lfs} has it, and else as its pointer.
   */
  public FileCheckout(Repository store, LfsFolder lfs, Path root, Cancellation cancellation) {
    this.lfs = lfs;
    this.store = store;
    this.root = root;
    this.cancellation = cancellation;
  }

  /** Writes files, and returns only when every thread has stopped, even on failure. */
  public List<Written> write(List<Planned> files) throws IOException {
    Set<String> made = new HashSet<>(Set.of(""));
    for (Planned file : files) {
      makeParent(file.path().raw(), made);
    }
    Written[] written = new Written[files.size()];
    AtomicInteger next = new AtomicInteger();
    Together.Job worker =
        () -> {
          try (ObjectReader reader = store.newObjectReader()) {
            for (int at = next.getAndAdd(BATCH); at < written.length; at = next.getAndAdd(BATCH)) {
              for (int i = at; i < Math.min(at + BATCH, written.length); i++) {
                cancellation.check();
                written[i] = write(reader, files.get(i));
              }
            }
          } finally {
            next.set(written.length);
          }
        };
    int cores = Math.min(Runtime.getRuntime().availableProcessors(), 8);
    Together.run(Collections.nCopies(Math.min(cores, 1 + files.size() / BATCH), worker));
    return List.of(written);
  }

  private void makeParent(String path, Set<String> made) throws IOException {
    String parent = path.substring(0, Math.max(0, path.lastIndexOf('/')));
    if (made.add(parent)) {
      makeParent(parent, made);
      Files.createDirectory(RawPaths.resolve(root, new GitPath(parent)));
    }
  }

  private Written write(ObjectReader reader, Planned file) throws IOException {
    Path path = RawPaths.resolve(root, file.path());
    ObjectId id = file.entry().id();
    ObjectId onDisk =
        switch (file.entry().kind()) {
          case FILE, EXECUTABLE -> writeFile(reader.open(id, OBJ_BLOB), file, path);
          case LINK -> writeLink(reader.open(id, OBJ_BLOB), file, path);
          case SUBMODULE, FOLDER -> {
            Files.createDirectory(path);
            yield id;
          }
        };
    return new Written(file.path(), file.entry(), Stat.of(path), onDisk);
  }

  private ObjectId writeFile(ObjectLoader blob, Planned file, Path path) throws IOException {
    Conversion conversion = file.conversion();
    Optional<LfsPointer> large =
        conversion.lfs() && blob.getSize() <= LfsPointer.MAX_BYTES
            ? LfsPointer.parse(blob.getBytes()).filter(lfs::has)
            : Optional.empty();
    boolean crlf = false;
    if (conversion.crlf() && large.isEmpty()) {
      LineEnds ends = LineEnds.of(blob.openStream());
      crlf = ends.crlfs() == 0 && conversion.converts(ends);
    }
    FileAttribute<?> mode = file.entry().kind() == TreeEntry.Kind.EXECUTABLE ? EXECUTABLE : PLAIN;
    try (OutputStream out =
        EolStreamTypeUtil.wrapOutputStream(
            Channels.newOutputStream(Files.newByteChannel(path, CREATE, mode)),
            crlf ? CoreConfig.EolStreamType.TEXT_CRLF : CoreConfig.EolStreamType.DIRECT)) {
      if (large.isPresent()) {
        Files.copy(lfs.pathOf(large.get()), out);
      } else {
        blob.copyTo(out);
      }
    }
    return crlf || large.isPresent()
        ? Baseline.idOf(Files.newInputStream(path), Files.size(path))
        : file.entry().id();
  }

  private static ObjectId writeLink(ObjectLoader blob, Planned file, Path path) throws IOException {
    String target = blob.getSize() > LONGEST_TARGET ? "" : new String(blob.getBytes(), ISO_8859_1);
    if (target.isEmpty() || target.contains("\0")) {
      throw new RunFailure(
          "unsafe_repository", "The link " + file.path().quoted("") + " has no valid target.");
    }
    Files.createSymbolicLink(path, RawPaths.toPath(target));
    byte[] stored = RawPaths.toRaw(Files.readSymbolicLink(path)).getBytes(ISO_8859_1);
    return new ObjectInserter.Formatter().idFor(OBJ_BLOB, stored);
  }

  private static FileAttribute<?> permissions(String text) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text));
  }
}
