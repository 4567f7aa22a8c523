package dev.cordon.system.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.Wait;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A small file system of the test's own, as a server's home. It is mounted in a mount namespace
 * that one process holds, so nothing else sees it, and it goes when that process's input ends.
 */
final class Mount implements AutoCloseable {
  /**
   * EXT4_IOC_SHUTDOWN with EXT4_GOING_FLAGS_NOLOGFLUSH: nothing more is written, not even the
   * journal.
   */
  private static final String SHUT_DOWN =
      "open(my $f, '<', $ARGV[0]) or die $!; my $how = pack('L', 2); ioctl($f, 0x8004587d, $how) or die $!";

  private final Path folder;
  private final Path point;
  private final List<String> asRoot;
  private final List<String> asUser;
  private final Process holder;
  private final String pid;
  private Optional<ProcessHandle> serving = Optional.empty();

  private Mount(Path folder, String... mount) throws IOException {
    this.folder = folder;
    point = Files.createDirectory(folder.resolve("home"));
    String user = Programs.run(folder, "id", "-u");
    String group = Programs.run(folder, "id", "-g");
    boolean root = user.equals("0");
    asRoot = root ? List.of() : List.of("sudo", "--non-interactive", "--preserve-env");
    asUser =
        root
            ? List.of()
            : List.of("setpriv", "--reuid=" + user, "--regid=" + group, "--init-groups");
    List<String> command = new ArrayList<>(asRoot);
    command.addAll(List.of("unshare", "--mount", "--propagation", "private", "sh", "-ec"));
    command.add(
        "mount \"$@\" home; chown %s:%s home; exec %s sh -c 'echo $$; exec cat'"
            .formatted(user, group, String.join(" ", asUser)));
    command.add("sh");
    command.addAll(List.of(mount));
    holder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    BufferedReader said = holder.inputReader(UTF_8);
    pid = String.valueOf(said.readLine());
    assertThat(pid).as("this test mounts a file system, which needs root").containsOnlyDigits();
  }

  static Mount tmpfs(Path folder, int mebibytes) throws IOException {
    return new Mount(folder, "-t", "tmpfs", "-o", "mode=700,size=" + mebibytes + "m", "tmpfs");
  }

  static Mount newExt4(Path folder) throws IOException {
    Programs.run(
        folder, "sh", "-c", "PATH=$PATH:/usr/sbin:/sbin mkfs.ext4 -q -b 4096 image 512M 2>&1");
    return ext4(folder);
  }

  private static Mount ext4(Path folder) throws IOException {
    return new Mount(folder, "-t", "ext4", "-o", "loop", "image");
  }

  /** The file system, as this process can reach it. */
  Path home() {
    return Path.of("/proc/" + pid + "/root" + point);
  }

  Server start(Map<String, String> settings) throws IOException {
    Map<String, String> environment = new HashMap<>(settings);
    environment.put("CORDON_HOME", point.toString());
    List<String> launcher = new ArrayList<>(asRoot);
    launcher.addAll(List.of("nsenter", "--mount=/proc/" + pid + "/ns/mnt"));
    launcher.addAll(asUser);
    Server server = new Server(home(), environment, launcher);
    serving =
        ProcessHandle.of(Json.MAPPER.readTree(home().resolve("server.json")).get("pid").asLong());
    return server;
  }

  /** Cuts the power under the server, and mounts what had reached the disk in another folder. */
  Mount cutPower(Path next) throws IOException {
    List<String> command = new ArrayList<>(asRoot);
    command.addAll(List.of("perl", "-e", SHUT_DOWN, home().toString()));
    Programs.run(folder, command.toArray(String[]::new));
    killServer();
    Programs.run(folder, "cp", "--sparse=always", "image", next.toString());
    return ext4(next);
  }

  @Override
  public void close() throws IOException {
    killServer();
    holder.getOutputStream().close();
    holder.onExit().join();
  }

  private void killServer() {
    serving.ifPresent(
        server -> {
          server.destroyForcibly();
          Wait.until("the server is gone", () -> !server.isAlive());
        });
  }
}
