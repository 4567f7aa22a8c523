package dev.cordon.cli.init;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.git.Repositories;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/**
 * The regular files that a run would start from: those of a repository's last commit, or else those
 * in a folder. A lockfile that was never committed is of no use to a run.
 */
public final class Sources implements AutoCloseable {
  private static final Set<String> NEVER_ENTERED = Set.of(".git", "node_modules", ".venv");

  @FunctionalInterface
  private interface Content {
    InputStream open() throws IOException;
  }

  private final NavigableMap<String, Content> files = new TreeMap<>();
  private @Nullable Repository repository;
  private @Nullable ObjectId commit;

  private Sources() {}

  public static Sources of(Path top) throws IOException {
    Sources sources = new Sources();
    try {
      if (Files.exists(top.resolve(".git"))) {
        sources.listCommit(top);
      }
      if (sources.commit == null) {
        sources.listFolder(top);
      }
      return sources;
    } catch (IOException | IllegalArgumentException e) {
      sources.close();
      throw new IOException(e.getMessage(), e);
    }
  }

  public Optional<String> commit() {
    return Optional.ofNullable(commit).map(ObjectId::name);
  }

  /** Whether this is a repository with no commit yet, which no run can start from. */
  boolean isUnborn() {
    return repository != null && commit == null;
  }

  NavigableSet<String> paths() {
    return files.navigableKeySet();
  }

  /** No more of a file than it takes to see that a document is too large. */
  byte[] start(String path) throws IOException {
    try (InputStream in = Objects.requireNonNull(files.get(path)).open()) {
      return in.readNBytes(Document.MAX_BYTES + 1);
    }
  }

  private void listCommit(Path top) throws IOException {
    Repository git = Repositories.builder().setMustExist(true).setWorkTree(top.toFile()).build();
    repository = git;
    commit = git.resolve("HEAD");
    if (commit == null) {
      return;
    }
    try (TreeWalk walk = new TreeWalk(git)) {
      walk.addTree(git.parseCommit(commit).getTree());
      walk.setRecursive(true);
      while (walk.next()) {
        ObjectId blob = walk.getObjectId(0);
        if ((walk.getRawMode(0) & FileMode.TYPE_MASK) == FileMode.TYPE_FILE) {
          files.put(walk.getPathString(), () -> git.open(blob).openStream());
        }
      }
    }
  }

  private void listFolder(Path top) throws IOException {
    Files.walkFileTree(
        top,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(top) && NEVER_ENTERED.contains(folder.getFileName().toString())
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              files.put(
                  top.relativize(file).toString().replace(top.getFileSystem().getSeparator(), "/"),
                  () -> Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS));
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }

  @Override
  public void close() {
    if (repository != null) {
      repository.close();
    }
  }
}
