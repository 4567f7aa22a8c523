package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the kernel keeps from commands. */
interface BoundaryCases extends Cases {
  @Test
  default void commandsAreNotRootAndHoldNoCapability() throws IOException {
    Sandbox sandbox = site().start();
    assertThat(sandbox.enforced()).containsKey(Protection.PRIVILEGES);
    assertThat(output(sandbox, "id -u; id -G").split("\\s", 0)).isNotEmpty().doesNotContain("0");
    assertThat(output(sandbox, "id -un")).isEqualTo("sandbox\n");
    assertThat(output(sandbox, "grep -h ^Cap /proc/self/status").lines())
        .hasSizeGreaterThan(3)
        .allMatch(line -> line.endsWith("0000000000000000"));
  }

  @Test
  default void dangerousSystemCallsAreRefused() throws IOException {
    Sandbox sandbox = site().withSpecimen().start();
    assertThat(sandbox.enforced()).containsKey(Protection.SYSCALLS);
    assertThat(output(sandbox, "./specimen kernel").lines())
        .hasSize(5)
        .allMatch(line -> line.endsWith(" refused"));
  }

  @Test
  default void commandsCannotReachTheGuestOrItsChannel() throws IOException {
    Sandbox sandbox = site().withSpecimen().start(site().spec().watch(Set.of()));
    assertThat(output(sandbox, "./specimen guest").lines())
        .hasSize(6)
        .allMatch(line -> line.endsWith(" refused"));
    assertThat(output(sandbox, "find /proc/$$/fd -mindepth 1 -printf '%f\\n'; true").lines())
        .containsExactlyInAnyOrder("0", "1", "2");
  }

  @Test
  default void theOnlyNetworkIsTheSandboxsOwnLoopback() throws IOException {
    Sandbox sandbox = site().start();
    assertThat(sandbox.enforced()).containsKey(Protection.NETWORK);
    try (ServerSocket onNode = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(error(sandbox, "echo >/dev/tcp/127.0.0.1/" + onNode.getLocalPort()))
          .contains("refused");
    }
    // Tunnel devices appear in every namespace of some kernels, down and without a route.
    assertThat(output(sandbox, "tail -n +2 /proc/net/route").lines())
        .allMatch(line -> line.startsWith("lo"));
  }

  @Test
  default void nothingOfTheNodesHomeVariablesOrProcessesIsVisible() throws IOException {
    Sandbox sandbox = site().start();
    Path canary = Files.writeString(site().home.resolve("token"), "canary");
    assertThat(error(sandbox, "cat '" + canary + "'")).contains("No such file");
    assertThat(error(sandbox, "cat /etc/shadow")).isNotEmpty();
    assertThat(output(sandbox, "find ~ -mindepth 1")).isEmpty();
    assertThat(output(sandbox, "echo /proc/[0-9]*").strip().split(" ", 0)).hasSize(2);

    Set<String> expected = new HashSet<>(Identity.VARIABLES.keySet());
    expected.addAll(List.of("PATH", "PWD", "SHLVL", "_", "JAVA_HOME", "PYENV_ROOT", "RUSTUP_HOME"));
    assertThat(output(sandbox, "env | cut -d= -f1").lines()).isSubsetOf(expected);
  }

  @Test
  default void onlyTheCheckoutTheHomeAndTheTemporaryFoldersAreWritable() throws IOException {
    Sandbox sandbox = site().start();
    assertThat(sandbox.enforced()).containsKey(Protection.FILES);
    output(sandbox, "touch ./a ~/a /tmp/a /var/tmp/b /dev/shm/a");
    for (String folder :
        List.of("", "/workspace", "/usr", "/usr/bin", "/etc", "/home", "/var", "/.cordon")) {
      assertThat(error(sandbox, "touch " + folder + "/new"))
          .containsAnyOf("Read-only", "Permission denied");
    }
    error(sandbox, "chmod u+w /.cordon/guest");
    error(sandbox, "echo >>/etc/passwd");
  }

  @Test
  default void ordinaryToolsWorkOnACheckoutThatTheServerMade() throws IOException {
    site().file("src/a.txt", "a\n");
    Programs.run(
        new ProcessBuilder(
                "sh",
                "-c",
                "git init -q && git add . && git -c user.name=n -c user.email=n@example.com commit -qm base")
            .directory(site().project.toFile()));
    Run run =
        Run.start(
            site().start(),
            """
        set -e
        sed -i s/a/b/ src/a.txt; chmod +x src/a.txt; git commit -qam change
        cp -a . /tmp/copy; mkdir /tmp/unpacked; tar -c . | tar -x -C /tmp/unpacked
        git -C /tmp/copy log --format=%s; git -C /tmp/unpacked status --short
        """);
    assertThat(run.outcome()).as(run.err()).isEqualTo(SUCCESS);
    assertThat(run.out()).isEqualTo("change\nbase\n");
    assertThat(run.err()).isEmpty();
  }
}
