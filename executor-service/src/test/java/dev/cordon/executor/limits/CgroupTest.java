package dev.cordon.executor.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CgroupTest {
  private static final String UNIFIED =
      "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";

  @Test
  void version2HasOneFolderForEveryController() {
    assertThat(Cgroup.locate(List.of("0::/user.slice/run:1.scope"), List.of(UNIFIED)).values())
        .hasSize(3)
        .containsOnly(new Cgroup(Path.of("/sys/fs/cgroup/user.slice/run:1.scope"), 2));
  }

  @Test
  void version1ComesFirstAndIsFoundBelowItsMountsRoot() {
    Map<Controller, Cgroup> found =
        Cgroup.locate(
            List.of("4:cpuset:/other", "3:cpu,cpuacct:/box/a", "0::/"),
            List.of(
                "31 24 0:27 / /cg/cpuset rw - cgroup cgroup rw,cpuset",
                "32 24 0:28 /box /cg/with\\040space rw - cgroup cgroup rw,cpu,cpuacct",
                UNIFIED));
    assertThat(found)
        .containsEntry(Controller.CPU, new Cgroup(Path.of("/cg/with space/a"), 1))
        .containsEntry(Controller.PIDS, new Cgroup(Path.of("/sys/fs/cgroup"), 2));
  }

  @Test
  void aCgroupOutsideThisNamespaceIsNotFound() {
    assertThat(Cgroup.locate(List.of("0::/../elsewhere"), List.of(UNIFIED))).isEmpty();
  }
}
