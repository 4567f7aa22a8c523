package dev.cordon.executor.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Protection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Version 2 against plain folders, since a machine has its controllers in only one version. */
class DelegationTest {
  private static final long SELF = ProcessHandle.current().pid();
  private static final Ceilings CEILINGS =
      Ceilings.of(Limits.NONE.withMemory(1 << 20).withProcesses(10).withCpus(0.5));

  @TempDir Path parent;
  @TempDir Path folder;
  private StateFolder state;

  @BeforeEach
  void delegate() throws IOException {
    state = new StateFolder(folder);
    Files.createDirectory(state.live());
    Files.writeString(parent.resolve("cgroup.type"), "domain\n");
    Files.writeString(parent.resolve("cgroup.subtree_control"), "");
    Files.writeString(parent.resolve("cgroup.controllers"), "cpu memory pids\n");
    Files.writeString(parent.resolve("cgroup.procs"), SELF + "\n");
  }

  @Test
  void theServerStepsAsideAndTheSandboxGetsItsCeilings() throws IOException {
    assertThat(confine()).hasSize(3);
    Path sandbox = parent.resolve(state.uniqueName());
    assertThat(parent.resolve("cordon-server/cgroup.procs")).hasContent("" + SELF);
    assertThat(sandbox.resolve("cgroup.procs")).hasContent("4242");
    assertThat(sandbox.resolve("memory.max")).hasContent("1048576");
    assertThat(sandbox.resolve("pids.max")).hasContent("12");
    assertThat(sandbox.resolve("cpu.max")).hasContent("50000 100000");

    Files.writeString(
        sandbox.resolve("memory.events"), "max 90\noom 3\noom_kill 2\noom_group_kill 0\n");
    assertThat(new Cgroup(sandbox, 2).breaches(Controller.MEMORY)).isEqualTo(2);
  }

  @Test
  void aControllerThatIsNotDelegatedFallsToTheGuest() throws IOException {
    Files.writeString(parent.resolve("cgroup.controllers"), "memory pids\n");
    Confinement confinement = new Confinement(confine(), true);
    Limits limits = Limits.NONE.withMemory(1 << 20).withCpus(0.5);
    assertThat(confinement.means(limits))
        .isEqualTo(Map.of(Protection.MEMORY, "cgroup v2", Protection.CPU, "processor affinity"));
    assertThat(confinement.warnings(limits)).singleElement().asString().contains("rounded up to 1");
  }

  @Test
  void aCgroupThatOthersShareIsLeftAlone() throws IOException {
    Files.writeString(
        parent.resolve("cgroup.procs"),
        SELF + "\n" + ProcessHandle.current().parent().orElseThrow().pid() + "\n");
    assertThat(confine()).isEmpty();
    assertThat(parent).isDirectoryNotContaining(Files::isDirectory);
  }

  private Map<Controller, Cgroup> confine() throws IOException {
    Cgroup own = new Cgroup(parent, 2);
    return new Delegation(Map.of(Controller.MEMORY, own, Controller.PIDS, own, Controller.CPU, own))
        .confine(4242, CEILINGS, state);
  }
}
