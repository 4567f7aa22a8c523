package dev.cordon.cli.command;

import dev.cordon.cli.client.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A folder of the user's that native git patches. Git checks every hunk before it writes any. */
record Checkout(Path top) {
  /** The checkout that holds a folder: the nearest that is a repository, or the run's own repo. */
  static Checkout around(Path folder, String repo) {
    Path start;
    try {
      start = folder.toRealPath();
    } catch (IOException e) {
      throw Problem.file("cannot use " + folder, e);
    }
    for (Path above = start; above != null; above = above.getParent()) {
      if (Files.exists(above.resolve(".git")) || above.toString().equals(repo)) {
        return new Checkout(above);
      }
    }
    return new Checkout(start);
  }

  void apply(Path patch, boolean holdsOwnEdits) throws IOException {
    Optional<String> complaint = git(patch);
    if (complaint.isEmpty()) {
      return;
    }
    if (git(patch, "--reverse", "--check").isEmpty()) {
      throw Problem.failed("already_applied", top + " holds this change already");
    }
    String advice =
        holdsOwnEdits
            ? "\nThe change includes your uncommitted edits. Put them aside first: git stash -u"
            : Files.exists(top.resolve(".git"))
                ? ""
                : "\nThis is no git checkout. Go to one, or name it with --to";
    throw Problem.failed(
        "does_not_apply",
        "the change does not fit " + top + ", so nothing was changed\n" + complaint.get() + advice);
  }

  /** What git said if it failed. */
  private Optional<String> git(Path patch, String... options) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("git", "apply", "--whitespace=nowarn", "--no-ignore-whitespace"));
    command.addAll(List.of(options));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(top.toFile())
            .redirectInput(patch.toFile())
            .redirectErrorStream(true);
    builder.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE"));
    // If git found a repository above, it would skip every path in the patch and report success.
    builder
        .environment()
        .put(
            "GIT_CEILING_DIRECTORIES", Objects.requireNonNullElse(top.getParent(), top).toString());
    Process git;
    try {
      git = builder.start();
    } catch (IOException e) {
      throw Problem.failed("no_git", "applying a change needs git: " + e.getMessage());
    }
    String said = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return git.onExit().join().exitValue() == 0 ? Optional.empty() : Optional.of(said.strip());
  }
}
