package dev.cordon.gateway.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.files.GivenKeys;
import dev.cordon.gateway.files.RunFiles;
import dev.cordon.gateway.intake.CommandOrder;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What goes before and after a driver's command, in case it is git's. */
public record GitCommands(Runs runs, RunFiles files, GivenKeys keys, CloneIntake clones) {
  private static final Pattern CLONED = Pattern.compile("0{40} ([0-9a-f]{40}) [^\t\n]*\tclone: ");
  private static final int LOG_BYTES = 4096;
  private static final String NOT_PLAIN =
      "cordon: This clone is not what this run's review covers. Use git.clone, or a clone with a checkout whose URL and folder are written out.\n";

  /** Gives the order to submit in this one's place: the same command, with no login in its text. */
  public CommandOrder before(RunId id, CommandOrder order, Caller caller)
      throws IOException, InterruptedException {
    if (CloneCommand.in(order.text(), order.cwd())
        .filter(it -> it.folder().equals(SandboxPath.PROJECT))
        .isPresent()) {
      makeRoom(id, caller);
    }
    Logins logins = Logins.outOf(order.text());
    if (logins.variables().isEmpty()) {
      return order;
    }
    keys.hold(id, logins.keys());
    Map<String, String> env = new TreeMap<>(order.inputs().env());
    env.putAll(logins.variables());
    // The log has the inputs' digest, against which a weak password could be guessed.
    env.put(Logins.VARIABLE + "SALT", UUID.randomUUID().toString());
    return new CommandOrder(
        order.id(),
        logins.text(),
        order.cwd(),
        CommandInputs.of(env, order.inputs().stdin()),
        order.timeout(),
        order.background(),
        order.streamsInput(),
        order.terminal(),
        order.waits());
  }

  /**
   * Proposes what a command that has just ended has cloned, before its driver can change that.
   * Returns a line for the command's standard error, if the clone will not be reviewed.
   */
  public Optional<String> after(RunId id, String command, DeliveryKind deliver, Caller caller)
      throws IOException, InterruptedException {
    Command ended = runs.find(id).orElseThrow().commands().find(command).orElseThrow();
    Optional<CloneCommand> found =
        CloneCommand.in(ended.request().getText(), SandboxPath.of(ended.request().getCwd()));
    if (found.isEmpty() && ended.succeeded() && CloneCommand.isTried(ended.request().getText())) {
      return Optional.of(NOT_PLAIN);
    }
    if (found.isEmpty() || ended.end().isEmpty() || (found.get().isLast() && !ended.succeeded())) {
      return Optional.empty();
    }
    CloneCommand clone = found.get();
    Optional<String> warning;
    try {
      Optional<String> commit = commitOf(id, clone.folder());
      if (commit.isEmpty() && !ended.succeeded()) {
        return Optional.empty();
      }
      warning =
          clones
              .propose(
                  id,
                  new CloneOrder(clone.repo(), clone.ref(), commit, clone.folder(), deliver),
                  caller)
              .warning();
    } catch (Problem | InputError e) {
      warning =
          Optional.of(
              "The clone in "
                  + clone.folder()
                  + " is not what this run's review covers: "
                  + e.getMessage());
    }
    return warning.map(text -> "cordon: " + text + "\n");
  }

  /** The sandbox's word, from the first line of git's log of HEAD. An empty clone has no log. */
  private Optional<String> commitOf(RunId id, SandboxPath folder)
      throws IOException, InterruptedException {
    try (InputStream log = files.read(id, folder.resolve(".git/logs/HEAD"))) {
      Matcher first = CLONED.matcher(new String(log.readNBytes(LOG_BYTES), UTF_8));
      return first.lookingAt() ? Optional.of(first.group(1)) : Optional.empty();
    } catch (Problem refused) {
      if (refused.status() != 404) {
        throw refused;
      }
      return Optional.empty();
    }
  }

  /** A run with no repository starts with an empty one there, and git clones only into nothing. */
  private void makeRoom(RunId id, Caller caller) throws IOException, InterruptedException {
    SandboxPath git = SandboxPath.PROJECT.resolve(".git");
    if (runs.find(id).orElseThrow().task().getRepo().isEmpty()
        && paths(id, SandboxPath.PROJECT).equals(List.of(git.value()))
        && files.stat(id, git).type() == FileEntry.Type.folder
        && !paths(id, git).contains(git + "/logs")) {
      files.remove(id, git, caller);
    }
  }

  private List<String> paths(RunId id, SandboxPath folder)
      throws IOException, InterruptedException {
    return files.list(id, folder, 1).stream().map(FileEntry::path).toList();
  }
}
