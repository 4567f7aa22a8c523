package dev.cordon.workspace.keep;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.value.Digest;
import dev.cordon.workspace.disk.Stat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;

/** The only files of a checkout that a template's set-up sees. */
final class Lockfiles {
  private final Path project;
  private final List<String> present = new ArrayList<>();

  /** A path that is missing, is no plain file, or has a link on the way to it is left out. */
  Lockfiles(Path project, List<String> named) throws IOException {
    this.project = project.toRealPath();
    for (String name : new TreeSet<>(named)) {
      Path file = pathOf(this.project, name);
      if (Files.isRegularFile(file)
          && file.toRealPath().equals(file)
          && file.startsWith(this.project)) {
        present.add(name);
      }
    }
  }

  /** Each file's name, whether it is a program, and its digest. */
  List<String> describe() throws IOException {
    List<String> facts = new ArrayList<>();
    for (String name : present) {
      Path file = pathOf(project, name);
      MessageDigest hash = Digest.newHash();
      Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), hash));
      facts.addAll(
          List.of(name, String.valueOf(Stat.of(file).isExecutable()), Digest.finish(hash).hex()));
    }
    return facts;
  }

  void copyTo(Path folder) throws IOException {
    for (String name : present) {
      Path copy = pathOf(folder, name);
      Files.createDirectories(Objects.requireNonNull(copy.getParent()));
      Files.copy(pathOf(project, name), copy);
    }
  }

  private static Path pathOf(Path folder, String name) {
    return RawPaths.resolve(folder, GitPath.of(name));
  }
}
