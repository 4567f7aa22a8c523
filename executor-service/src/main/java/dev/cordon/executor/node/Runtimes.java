package dev.cordon.executor.node;

import dev.cordon.executor.bubblewrap.Bubblewrap;
import dev.cordon.executor.docker.Docker;
import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** This node's runtimes, and which of them work. */
public final class Runtimes {
  private static final Duration PROBE_AGAIN = Duration.ofSeconds(30);

  private record Probed(Probe result, Instant at) {}

  private final List<Runtime> all;
  private final Map<String, Probed> probes = new HashMap<>();

  public Runtimes(List<Runtime> all) {
    this.all = List.copyOf(all);
  }

  /** Every runtime that Cordon has, whether or not it works on this node. */
  public static List<Runtime> known(Path home) {
    return List.of(
        new Bubblewrap(home),
        Docker.plain(home, System.getenv()),
        Docker.gvisor(home, System.getenv()));
  }

  public Runtime of(Run run) {
    String name = run.terms().getSandbox().getRuntime();
    return all.stream()
        .filter(runtime -> runtime.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new RunFailure("runtime_unavailable", "this node has no runtime " + name));
  }

  /** Removes what a sandbox left, where the log may no longer say which runtime made it. */
  public void removeLeftovers(Path state) throws IOException {
    for (Runtime runtime : all) {
      runtime.removeLeftovers(state);
    }
  }

  /** A runtime that does not work is tried again now and then, so that mending it takes effect. */
  public synchronized Heartbeat heartbeat(Instant now, int capacity) {
    List<String> working = new ArrayList<>();
    Map<String, String> unavailable = new TreeMap<>();
    for (Runtime runtime : all) {
      Probed last = probes.get(runtime.name());
      if (last == null
          || (last.result() instanceof Probe.Unavailable
              && now.isAfter(last.at().plus(PROBE_AGAIN)))) {
        last = new Probed(runtime.probe(), now);
        probes.put(runtime.name(), last);
      }
      if (last.result() instanceof Probe.Unavailable broken) {
        unavailable.put(runtime.name(), broken.problem().toString());
      } else {
        working.add(runtime.name());
      }
    }
    return new Heartbeat(now, working, unavailable, capacity);
  }
}
