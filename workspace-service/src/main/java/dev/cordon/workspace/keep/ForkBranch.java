package dev.cordon.workspace.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts a fork's checkout on the fork's own branch, at the commit where its parent's was. An agent
 * wrote this {@code .git}, so it is read as plain files, and left alone unless it looks as
 * expected.
 */
final class ForkBranch {
  private static final Logger LOG = LoggerFactory.getLogger(ForkBranch.class);
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern HEAD = Pattern.compile("ref: (refs/heads/agent/[\\w-]{1,63})\n");

  private ForkBranch() {}

  static void start(Path project, String branch) {
    try {
      Path git = project.toRealPath().resolve(".git");
      Matcher head = HEAD.matcher(read(git.resolve("HEAD")));
      if (!head.matches()) {
        return;
      }
      Optional<String> commit = commitOf(git, head.group(1));
      if (commit.isPresent()) {
        Path folder = git;
        for (String name : List.of("refs", "heads", "agent")) {
          folder = folder.resolve(name);
          if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            Files.createDirectory(folder);
          }
        }
        Files.writeString(
            git.resolve("refs/heads/" + branch),
            commit.get() + "\n",
            StandardOpenOption.CREATE_NEW);
      }
      Files.writeString(git.resolve("HEAD"), "ref: refs/heads/" + branch + "\n");
    } catch (IOException e) {
      LOG.debug("The fork stays on its parent's branch", e);
    }
  }

  private static Optional<String> commitOf(Path git, String ref) throws IOException {
    String loose = read(git.resolve(ref)).strip();
    if (loose.matches("[0-9a-f]{40}")) {
      return Optional.of(loose);
    }
    Matcher packed =
        Pattern.compile("(?m)^([0-9a-f]{40}) " + Pattern.quote(ref) + "$")
            .matcher(read(git.resolve("packed-refs")));
    return packed.find() ? Optional.of(packed.group(1)) : Optional.empty();
  }

  /** Nothing, unless the path is a file with no link on the way to it. */
  private static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !file.toRealPath().equals(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
    }
  }
}
