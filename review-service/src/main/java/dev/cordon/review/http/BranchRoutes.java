package dev.cordon.review.http;

import dev.cordon.platform.http.Page;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import dev.cordon.review.branches.Superseded;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists and deletes superseded branches. */
@RestController
@RequestMapping("/v1/branches")
public class BranchRoutes {
  private final Superseded superseded;
  private final Settings settings;
  private final InstantSource clock;

  BranchRoutes(Superseded superseded, Settings settings, InstantSource clock) {
    this.superseded = superseded;
    this.settings = settings;
    this.clock = clock;
  }

  @GetMapping
  Page<Superseded.Branch> show(@RequestParam("older_than") Optional<String> olderThan)
      throws IOException {
    return collect(olderThan, false);
  }

  @PostMapping("/gc")
  Page<Superseded.Branch> delete(@RequestParam("older_than") Optional<String> olderThan)
      throws IOException {
    return collect(olderThan, true);
  }

  private Page<Superseded.Branch> collect(Optional<String> olderThan, boolean delete)
      throws IOException {

    Duration period = Retention.read(settings.home(), olderThan).branches().orElse(Duration.ZERO);
    return new Page<>(superseded.collect(clock.instant().minus(period), delete), Optional.empty());
  }
}
