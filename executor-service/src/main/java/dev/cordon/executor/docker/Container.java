package dev.cordon.executor.docker;

import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.HostConfig;
import dev.cordon.executor.lifecycle.Enclosure;
import dev.cordon.executor.lifecycle.EntryPoint;
import dev.cordon.executor.limits.Cgroup;
import dev.cordon.executor.limits.Confinement;
import dev.cordon.executor.limits.Controller;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.executor.sandbox.SandboxException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A running container and the guest in it. */
record Container(Engine engine, String id, ContainerPlan plan) implements Enclosure {
  static final String INSTALL_GVISOR =
      "Install runsc, run `sudo runsc install -- --network=none --host-uds=all`, and restart the engine.";
  private static final int MAX_LOG = 4096;

  @Override
  public Map<String, String> variables() {
    return plan.image().variables();
  }

  @Override
  public EntryPoint entryPoint() {
    return plan.image().entryPoint();
  }

  @Override
  public Map<Protection, String> enforced() {
    Map<Protection, String> enforced = new EnumMap<>(Protection.class);
    enforced.put(Protection.FILES, "container with a read-only root");
    enforced.put(Protection.NETWORK, "container with no network");
    enforced.put(Protection.PRIVILEGES, "not root, no capabilities");
    if (plan.gvisor()) {
      enforced.put(Protection.KERNEL, "gVisor");
    }
    return enforced;
  }

  @Override
  public List<String> warnings() {
    return plan.volumes().stream()
        .map(volume -> "The image's volume " + volume + " is empty and read-only.")
        .toList();
  }

  @Override
  public boolean isAlive() {
    try {
      return Boolean.TRUE.equals(inspect().getState().getRunning());
    } catch (SandboxException e) {
      return false;
    }
  }

  /** An engine drops a limit that it cannot hold, so only those that it kept are counted on. */
  @Override
  public Confinement confine(Limits limits) throws IOException {
    InspectContainerResponse container = inspect();
    HostConfig kept = container.getHostConfig();
    Map<Controller, Cgroup> cgroups =
        new HashMap<>(Cgroup.of(Objects.requireNonNullElse(container.getState().getPidLong(), 0L)));
    if (plan.gvisor() || !isSet(kept.getMemory())) {
      cgroups.remove(Controller.MEMORY);
    }
    if (plan.gvisor() || !isSet(kept.getPidsLimit())) {
      cgroups.remove(Controller.PIDS);
    }
    if (!isSet(kept.getCpuQuota())) {
      cgroups.remove(Controller.CPU);
    }
    // From a server in a container of its own, that process id is somebody else's.
    cgroups.values().removeIf(cgroup -> !cgroup.folder().toString().contains(id));
    return new Confinement(cgroups, plan.gvisor() || plan.layout().account().leased());
  }

  @Override
  public String lastWords() {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    try (ResultCallback.Adapter<Frame> log =
        new ResultCallback.Adapter<>() {
          /** A container that is being removed has no log, which is nothing to report. */
          @Override
          public void onError(Throwable gone) {
            onComplete();
          }

          @Override
          public void onNext(Frame frame) {
            if (said.size() < MAX_LOG) {
              said.writeBytes(frame.getPayload());
            }
          }
        }) {
      if (Boolean.TRUE.equals(inspect().getState().getOOMKilled())) {
        return "Its container ran out of memory.";
      }
      engine
          .call(
              "show a log",
              docker -> docker.logContainerCmd(id).withStdErr(true).withTail(20).exec(log))
          .awaitCompletion(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException expected) {
      // The container or the engine is gone, and has nothing more to say.
    }
    return said.toString(StandardCharsets.UTF_8).strip();
  }

  @Override
  public Problem diagnose() {
    String said = lastWords();
    return new Problem(
        "The guest did not start in its container" + (said.isEmpty() ? "." : " (" + said + ")."),
        plan.gvisor() && said.contains("cannot connect")
            ? INSTALL_GVISOR
            : "Check that the engine runs on this node and can mount the folders in CORDON_HOME.");
  }

  private InspectContainerResponse inspect() throws SandboxException {
    return engine.call("inspect a container", docker -> docker.inspectContainerCmd(id).exec());
  }

  private static boolean isSet(@Nullable Long limit) {
    return limit != null && limit > 0;
  }
}
