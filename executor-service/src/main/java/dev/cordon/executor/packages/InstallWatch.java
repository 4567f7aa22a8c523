package dev.cordon.executor.packages;

import dev.cordon.executor.sandbox.Exec;
import dev.cordon.platform.network.Objection;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.ScriptRun;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Records what one sandbox's installs do: the files that come, the scripts that run, the lockfiles.
 */
public final class InstallWatch {
  private static final int MOST_SCRIPTS = 10_000;
  private static final int LONGEST_NAME = 250;
  private static final int LONGEST_TEXT = 1000;

  private final FileSource files;
  private final Optional<LockfileWatch> lockfiles;
  private final Masker masker;
  private final Consumer<SpecificRecord> records;
  private final Map<String, Watched> commands = new ConcurrentHashMap<>();

  /** The files that carry scripts, by manager and name; empty where several versions came. */
  private final Map<String, Optional<PackageFile>> scripted = new ConcurrentHashMap<>();

  public InstallWatch(
      FileSource files,
      Optional<LockfileWatch> lockfiles,
      Masker masker,
      Consumer<SpecificRecord> records) {
    this.files = files;
    this.lockfiles = lockfiles;
    this.masker = masker;
    this.records = records;
  }

  /** A package's file came through whole. */
  public void fetched(InstallRecord install) {
    PackageFile file = install.getDownload();
    if (!file.getScripts().isEmpty()) {
      scripted.merge(
          key(file.getManager(), file.getName()),
          Optional.of(file),
          (earlier, unused) -> earlier.filter(it -> it.getVersion().equals(file.getVersion())));
    }
    install.getCommand().map(commands::get).ifPresent(command -> command.fetching = true);
    records.accept(install);
  }

  /** Before a command starts, so that nothing from before is put down to it. */
  public Watched begin(String command) {
    lookUnlessInstalling(null);
    Watched watched = new Watched(command);
    commands.put(command, watched);
    return watched;
  }

  /** Once no process of the sandbox is left. */
  public void finish() {
    lockfiles.ifPresent(watch -> watch.lookAtRest().forEach(records));
  }

  /** While an install is under way, what happens to a lockfile is more likely its doing. */
  private void lookUnlessInstalling(@Nullable String command) {
    if (commands.values().stream().noneMatch(other -> other.fetching)) {
      look(false, command);
    }
  }

  private void look(boolean search, @Nullable String command) {
    lockfiles.ifPresent(watch -> watch.look(files, search, command).forEach(records));
  }

  private static String key(String manager, String name) {
    return manager + " " + Objection.sameName(manager, name);
  }

  /** One command, until its last process is gone. One thread at a time may call it. */
  public final class Watched implements AutoCloseable {
    private final String command;
    private final ScriptFinder finder =
        new ScriptFinder(
            files, (manager, name) -> scripted.getOrDefault(key(manager, name), Optional.empty()));
    private final Set<List<String>> recorded = new HashSet<>();
    private boolean ranManager;
    private volatile boolean fetching;

    private Watched(String command) {
      this.command = command;
    }

    /** The exec gate let this program start. */
    public void executed(Exec exec) {
      ranManager |= ScriptFinder.isManager(exec);
      if (recorded.size() < MOST_SCRIPTS) {
        finder.take(exec).ifPresent(script -> record(script, exec));
      }
    }

    /** At the end of its shell, and again at the end of what that left behind. */
    public void ended() {
      boolean installed = ranManager || fetching;
      ranManager = false;
      fetching = false;
      if (installed) {
        look(true, command);
      } else {
        lookUnlessInstalling(command);
      }
    }

    @Override
    public void close() {
      commands.remove(command);
    }

    /** One build by pip is several programs, so a script counts once. */
    private void record(ScriptFinder.Found script, Exec exec) {
      String name = shown(script.name());
      Optional<String> version = script.version().map(this::shown);
      String text =
          Excerpt.of(
              ShellWords.join(masker.mask(exec.arguments(), exec.truncated())), LONGEST_TEXT);
      String which = script.manager().equals("npm") ? text : script.script();
      if (recorded.add(List.of(script.manager(), name, version.orElse(""), which))) {
        records.accept(
            new ScriptRun(
                command, script.manager(), name, version.orElse(null), script.script(), text));
      }
    }

    private String shown(String text) {
      return Excerpt.of(masker.mask(text), LONGEST_NAME);
    }
  }
}
