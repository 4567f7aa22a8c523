package dev.cordon.workspace.http;

import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import dev.cordon.workspace.retention.Collector;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows what snapshots, templates and mirrors take, and removes those that are past their time. */
@RestController
@RequestMapping("/v1/storage")
public class StorageRoutes {
  private final Collector collector;
  private final Settings settings;
  private final InstantSource clock;

  StorageRoutes(Collector collector, Settings settings, InstantSource clock) {
    this.collector = collector;
    this.settings = settings;
    this.clock = clock;
  }

  @GetMapping
  Page<Collector.Usage> show(@RequestParam("older_than") Optional<String> olderThan, Caller caller)
      throws IOException {
    return collect(olderThan, caller, false);
  }

  @PostMapping("/gc")
  Page<Collector.Usage> reclaim(
      @RequestParam("older_than") Optional<String> olderThan, Caller caller) throws IOException {
    return collect(olderThan, caller, true);
  }

  private Page<Collector.Usage> collect(Optional<String> olderThan, Caller caller, boolean reclaim)
      throws IOException {
    if (!caller.admin()) {
      throw Problem.forbidden("only an admin can see or reclaim storage");
    }
    Retention retention = Retention.read(settings.home(), olderThan);
    return new Page<>(collector.collect(retention, clock.instant(), reclaim), Optional.empty());
  }
}
