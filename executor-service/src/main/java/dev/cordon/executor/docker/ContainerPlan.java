package dev.cordon.executor.docker;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HealthCheck;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.MountType;
import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.Mount;
import dev.cordon.executor.limits.Ceilings;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The container for a sandbox. Of the image it takes the files and variables, and nothing that
 * runs.
 */
record ContainerPlan(SandboxSpec spec, Layout layout, Image image, boolean gvisor) {
  static final String RUNSC = "runsc";

  CreateContainerCmd describe(CreateContainerCmd container) {
    return container
        .withName(layout.state().uniqueName())
        .withLabels(Map.of("dev.cordon.sandbox", spec.name()))
        .withEntrypoint(layout.guestCommand())
        .withHealthcheck(new HealthCheck().withTest(List.of("NONE")))
        .withUser(layout.account().user() + ":" + layout.account().group())
        .withWorkingDir("/")
        .withHostName(Identity.HOST)
        .withHostConfig(host());
  }

  /** The engine would make each of these writable, so they are covered. */
  List<String> coveredVolumes() {
    return image.volumes().stream()
        .map(volume -> Path.of("/", volume).normalize())
        .filter(volume -> mounts().noneMatch(mount -> volume.equals(Path.of(mount.target()))))
        .map(Path::toString)
        .toList();
  }

  private Stream<Mount> mounts() {
    return Stream.of(layout.own(), layout.etc(), layout.work()).flatMap(List::stream);
  }

  private HostConfig host() {
    Stream<Mount> covers =
        coveredVolumes().stream()
            .map(volume -> Mount.readOnly(layout.state().emptyFolder(), volume));
    HostConfig host =
        HostConfig.newHostConfig()
            .withNetworkMode("none")
            .withIpcMode("private")
            .withReadonlyRootfs(true)
            .withCapDrop(Capability.ALL)
            .withSecurityOpts(List.of("no-new-privileges"))
            .withInit(false)
            .withLogConfig(
                new LogConfig(LogConfig.LoggingType.JSON_FILE, Map.of("max-size", "64k")))
            .withMounts(Stream.concat(mounts(), covers).map(ContainerPlan::bind).toList());
    Ceilings ceilings = Ceilings.of(spec.limits());
    if (gvisor) {
      host.withRuntime(RUNSC);
      ceilings = ceilings.aroundOwnKernel();
    }
    if (ceilings.memory() > 0) {
      host.withMemory(ceilings.memory()).withMemorySwap(ceilings.memory());
    }
    if (ceilings.processes() > 0) {
      host.withPidsLimit(ceilings.processes());
    }
    if (ceilings.cpuQuota() > 0) {
      host.withCpuQuota(ceilings.cpuQuota()).withCpuPeriod(Ceilings.CPU_PERIOD);
    }
    return host;
  }

  private static com.github.dockerjava.api.model.Mount bind(Mount mount) {
    return new com.github.dockerjava.api.model.Mount()
        .withType(MountType.BIND)
        .withSource(mount.source().toString())
        .withTarget(mount.target())
        .withReadOnly(!mount.writable());
  }
}
