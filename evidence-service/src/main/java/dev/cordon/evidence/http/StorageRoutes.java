package dev.cordon.evidence.http;

import dev.cordon.platform.http.Page;
import dev.cordon.platform.retention.Reclaimer;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Shows what this process can reclaim, and removes what is past its time: in the bucket, and in the
 * folders of a node that is in the same process.
 */
@RestController
@RequestMapping("/v1/storage")
public class StorageRoutes {
  private final List<Reclaimer> reclaimers;
  private final Settings settings;
  private final InstantSource clock;

  StorageRoutes(List<Reclaimer> reclaimers, Settings settings, InstantSource clock) {
    this.reclaimers = reclaimers;
    this.settings = settings;
    this.clock = clock;
  }

  @GetMapping
  Page<Reclaimer.Usage> show(@RequestParam("older_than") Optional<String> olderThan)
      throws IOException {
    return collect(olderThan, false);
  }

  @PostMapping("/gc")
  Page<Reclaimer.Usage> reclaim(@RequestParam("older_than") Optional<String> olderThan)
      throws IOException {
    return collect(olderThan, true);
  }

  private Page<Reclaimer.Usage> collect(Optional<String> olderThan, boolean reclaim)
      throws IOException {

    Retention retention = Retention.read(settings.home(), olderThan);
    List<Reclaimer.Usage> usage = new ArrayList<>();
    for (Reclaimer reclaimer : reclaimers) {
      usage.addAll(reclaimer.collect(retention, clock.instant(), reclaim));
    }
    return new Page<>(usage, Optional.empty());
  }
}
