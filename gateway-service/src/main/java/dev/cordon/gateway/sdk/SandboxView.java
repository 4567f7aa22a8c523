package dev.cordon.gateway.sdk;

import dev.cordon.schemas.avro.LimitTerms;
import dev.cordon.schemas.run.Lease;
import dev.cordon.schemas.run.Run;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** A run as the SDKs know a sandbox. */
public final class SandboxView {
  /** The SDKs choose what to send by the version of the daemon that they expect in a sandbox. */
  private static final String DAEMON_VERSION = "0.6.4";

  private static final int MIB = 20;

  private SandboxView() {}

  /** Whether the run is a sandbox that runs or is paused. One that is finishing is gone. */
  public static boolean exists(Run run) {
    return run.task().getTemplate().isPresent()
        && run.isExternal()
        && run.admission().isPresent()
        && !run.hasEnded()
        && !run.round().finishRequested()
        && !run.keeping().lease().hasEnded();
  }

  public static boolean isPaused(Run run) {
    return run.keeping().isPausing();
  }

  static String state(Run run) {
    return isPaused(run) ? "paused" : "running";
  }

  /** A size of 0 says that the policy sets no limit. */
  public static Map<String, Object> of(Run run) {
    LimitTerms limits = run.terms().getLimits();
    Lease lease = run.keeping().lease();
    Instant end =
        run.keeping()
            .expiry()
            .or(lease::endsAt)
            .orElse(run.updatedAt().plusMillis(limits.getIdleTimeoutMs()));
    Map<String, Object> view = new LinkedHashMap<>();
    view.put("sandboxID", run.id().value());
    view.put("templateID", run.task().getTemplate().orElseThrow());
    view.put("alias", run.task().getTemplate().orElseThrow());
    view.put("clientID", "cordon");
    view.put("envdVersion", DAEMON_VERSION);
    view.put("state", state(run));
    view.put("metadata", run.task().getMetadata());
    view.put("startedAt", run.createdAt().toString());
    view.put("endAt", end.toString());
    view.put("cpuCount", (int) Math.ceil(limits.getCpus()));
    view.put("memoryMB", limits.getMemoryBytes() >> MIB);
    view.put("diskSizeMB", limits.getDiskBytes() >> MIB);
    view.put("allowInternetAccess", run.terms().getEgress().getReachable());
    view.put(
        "lifecycle", Map.of("onTimeout", lease.pauses() ? "pause" : "kill", "autoResume", false));
    return view;
  }
}
