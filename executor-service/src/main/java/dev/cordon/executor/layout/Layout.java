package dev.cordon.executor.layout;

import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.platform.disk.Disk;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One sandbox's place on the node, ready for a runtime to start the guest in.
 *
 * @param own the mounts of the guest, its socket, the home and the temporary folders
 * @param work the mounts of the workspace, outer ones first
 * @param etc the generated files of {@code /etc}
 */
public record Layout(
    StateFolder state,
    Path workspace,
    GuestProgram guest,
    Account account,
    List<Mount> own,
    List<Mount> work,
    List<Mount> etc,
    List<String> warnings) {
  /** The note that says whose leftovers a state folder holds. */
  public static final String RUNTIME = "runtime";

  private static final String SOCKET = "/.cordon/channel";

  /** Makes the folders. The state folder must hold nothing of an earlier sandbox but its home. */
  public static Layout prepare(SandboxSpec spec, String runtime, GuestProgram guest)
      throws IOException {
    if (!Files.isDirectory(spec.workspace())) {
      throw new SandboxException(
          "The workspace " + spec.workspace() + " does not exist.", "Start the run again.");
    }
    Path workspace = spec.workspace().toRealPath();
    StateFolder state = new StateFolder(spec.state());
    if (Files.exists(state.live())) {
      throw new SandboxException(
          "A sandbox of another runtime has not been removed from " + state.root() + ".",
          "Remove that runtime's leftovers first.");
    }
    Disk.privateFolder(state.home());
    Files.createDirectory(
        state.live(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    state.note(RUNTIME, runtime);
    state.note("workspace", workspace.toString());
    for (Path folder :
        List.of(state.tmp(), state.sharedMemory(), state.etc(), state.emptyFolder())) {
      publicFolder(folder);
    }
    publicFile(state.emptyFile(), "");
    List<String> warnings = new ArrayList<>();
    List<Mount> work = WorkspaceMounts.plan(spec, workspace, warnings);
    List<Mount> own =
        new ArrayList<>(
            List.of(
                Mount.readOnly(guest.file(), GuestProgram.INSIDE),
                Mount.readOnly(state.socket(), SOCKET),
                new Mount(state.home(), Identity.HOME, true),
                new Mount(state.tmp(), "/tmp", true),
                new Mount(state.tmp(), "/var/tmp", true),
                new Mount(state.sharedMemory(), "/dev/shm", true)));
    if (!state.isService()) { // A service's image may keep its program there.
      own.add(new Mount(state.home(), SandboxPath.USER_HOME.value(), true));
    }
    new TreeMap<>(spec.fittings().mounts())
        .forEach((target, source) -> own.add(Mount.readOnly(source, target)));

    Account account = Account.lease(state.uniqueName());
    try {
      List<Mount> etc = new ArrayList<>(fit(spec.fittings(), state.etc()));
      for (Map.Entry<String, String> file :
          Identity.files(account, spec.fittings().loginShell()).entrySet()) {
        etc.add(
            Mount.readOnly(
                publicFile(state.etc().resolve(file.getKey()), file.getValue()),
                "/etc/" + file.getKey()));
      }
      if (account.leased()) {
        guest.own(account.user(), workspace, state.home(), state.tmp(), state.sharedMemory());
      }
      return new Layout(state, workspace, guest, account, own, work, etc, List.copyOf(warnings));
    } catch (IOException | RuntimeException e) {
      account.giveBack();
      throw e;
    }
  }

  /** Writes the fittings of {@code /etc}, and returns a mount for each of their top folders. */
  private static List<Mount> fit(Fittings fittings, Path etc) throws IOException {
    Set<String> names = new TreeSet<>(fittings.files().keySet());
    names.addAll(fittings.relays());
    for (String name : names) {
      for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
        if (!Files.isDirectory(etc.resolve(name.substring(0, slash)))) {
          publicFolder(etc.resolve(name.substring(0, slash)));
        }
      }
      String text = fittings.files().get(name);
      if (text == null) {
        Files.createSymbolicLink(etc.resolve(name), Path.of(GuestProgram.INSIDE));
      } else {
        publicFile(etc.resolve(name), text);
      }
    }
    return names.stream()
        .map(name -> name.substring(0, name.indexOf('/')))
        .distinct()
        .map(top -> Mount.readOnly(etc.resolve(top), "/etc/" + top))
        .toList();
  }

  /** Undoes {@link #prepare}, also another process's. No process of the sandbox may be left. */
  public static void clear(StateFolder state, GuestProgram guest) throws IOException {
    Optional<String> workspace = state.noted("workspace");
    if (workspace.isPresent() && !Account.serverIsRoot()) {
      guest.release(Path.of(workspace.get()), state.home());
    }
    guest.remove(state.live());
  }

  /** Makes an empty folder of the sandbox's user, which counts towards its disk limit. */
  public Path newFolder() throws IOException {
    Path folder = Files.createTempDirectory(state.home(), ".volume-");
    if (account.leased()) {
      guest.own(account.user(), folder);
    }
    return folder;
  }

  /** Frees the user id for another sandbox. Call it once. */
  public void giveBackAccount() {
    account.giveBack();
  }

  /** The words that start the guest, inside. */
  public List<String> guestCommand() {
    return List.of(GuestProgram.INSIDE, "serve", SOCKET, Integer.toString(account.user()));
  }

  /** Makes a folder that the sandbox's user can read, whatever the server's umask. */
  public static Path publicFolder(Path folder) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectory(folder), PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** Likewise for a file. */
  public static Path publicFile(Path file, String text) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rw-r--r--"));
  }
}
