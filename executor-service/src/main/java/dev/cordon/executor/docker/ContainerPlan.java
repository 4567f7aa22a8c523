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
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The container for a sandbox. Of the image it takes the files and variables, and nothing that
 * runs.
 */
record ContainerPlan(SandboxSpec spec, Layout layout, Image image, boolean gvisor) {
  static final String RUNSC = "runsc";

  CreateContainerCmd describe(CreateContainerCmd container, List<Mount> covers) {
    return container
        .withName(layout.state().uniqueName())
        .withLabels(Map.of("dev.cordon.sandbox", spec.name()))
        .withEntrypoint(layout.guestCommand())
        .withHealthcheck(new HealthCheck().withTest(List.of("NONE")))
        .withUser(layout.account().user() + ":" + layout.account().group())
        .withWorkingDir("/")
        .withHostName(Identity.HOST)
        .withHostConfig(host(covers));
  }

  /** What lies over each volume: nothing that commands can write, or for a service a new folder. */
  List<Mount> covers() throws IOException {
    List<Mount> covers = new ArrayList<>();
    for (String volume : volumes()) {
      covers.add(
          layout.state().isService()
              ? new Mount(layout.newFolder(), volume, true)
              : Mount.readOnly(layout.state().emptyFolder(), volume));
    }
    return covers;
  }

  /**
   * The folders that the image expects to write, which the engine would put outside every limit.
   */
  List<String> volumes() {
    return Stream.concat(
            image.volumes().stream(),
            layout.state().isService() ? Stream.of("/run") : Stream.empty())
        .map(volume -> Path.of("/", volume).normalize())
        .filter(volume -> mounts().noneMatch(mount -> volume.equals(Path.of(mount.target()))))
        .map(Path::toString)
        .distinct()
        .toList();
  }

  private Stream<Mount> mounts() {
    return Stream.of(layout.own(), layout.etc(), layout.work()).flatMap(List::stream);
  }

  private HostConfig host(List<Mount> covers) {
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
            .withMounts(Stream.concat(mounts(), covers.stream()).map(ContainerPlan::bind).toList());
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
