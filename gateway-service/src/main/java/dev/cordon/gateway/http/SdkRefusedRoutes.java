package dev.cordon.gateway.http;

import dev.cordon.gateway.sdk.Refusals;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.platform.task.Template;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Refuses, by name, each call of the SDKs that Cordon has no counterpart for. */
@RestController
public class SdkRefusedRoutes implements SdkRoutes {
  private static final String SNAPSHOTS = "use the run's checkpoints, and `cordon fork`";
  private static final String VOLUMES = "there are no volumes";

  @RequestMapping("/sandboxes/{id}/{call}")
  void ofSandbox(@PathVariable String call) {
    throw switch (call) {
      case "metrics" -> Refusals.of("getMetrics", "a sandbox's use is not sampled");
      case "network" ->
          Refusals.of(
              "updateNetwork and setNetwork", "the policy decides what the sandbox reaches");
      case "snapshots" -> Refusals.of("createSnapshot", SNAPSHOTS);
      case "fork", "clone", "commit", "reset" -> Refusals.of(call, SNAPSHOTS);
      case "hotplug-memory" ->
          Refusals.of("hotplugMemory and resize", "the policy sets the limits");
      case "volume-mounts" -> Refusals.of("mountVolume and unmountVolume", VOLUMES);
      default -> Refusals.of(InputError.quote(call), "it knows no such call");
    };
  }

  @GetMapping("/sandboxes/quota")
  void quota() {
    throw Refusals.of("getQuota", "quotas are the gateway's settings");
  }

  @GetMapping("/sandboxes/events")
  void events() {
    throw Refusals.of("getEvents", "use `cordon events RUN`");
  }

  @RequestMapping("/snapshots")
  void snapshots() {
    throw Refusals.of("listSnapshots", SNAPSHOTS);
  }

  /** The SDKs delete a snapshot as a template. */
  @RequestMapping({"/templates/{*rest}", "/v2/templates/{*rest}", "/v3/templates"})
  void templates() {
    throw Refusals.of(
        "deleteSnapshot, and Template's build, buildInBackground, getBuildStatus, get, list, exists, aliasExists, assignTags, removeTags and getTags",
        "the templates are "
            + String.join(", ", Template.names())
            + "; a policy adds an image or set-up");
  }

  @RequestMapping({"/volumes/{*rest}", "/volumecontent/{*rest}"})
  void volumes() {
    throw Refusals.of("Volume's create, connect, getInfo, list, updateQuota and destroy", VOLUMES);
  }

  @RequestMapping("/secrets/{*rest}")
  void secrets() {
    throw Refusals.of(
        "Secret's create, get, getInfo, list, exists, update, delete and destroy",
        "use `cordon secret set`, and the policy's secrets");
  }
}
