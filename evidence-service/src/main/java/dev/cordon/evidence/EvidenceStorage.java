package dev.cordon.evidence;

import dev.cordon.evidence.http.StorageRoutes;
import dev.cordon.evidence.retention.BucketCollector;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.retention.Hourly;
import dev.cordon.platform.retention.Reclaimer;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.retention.SnapshotLife;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.service.Storage;
import java.time.InstantSource;
import java.util.List;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The retention of all in the bucket that is not evidence. */
@Configuration(proxyBeanMethods = false)
@Import(StorageRoutes.class)
class EvidenceStorage {
  @Bean
  Reclaimer bucketCollector(Storage storage, Runs runs) {
    SnapshotLife life = new SnapshotLife(runs::open, runs::find);
    return storage
        .shared()
        .<Reclaimer>map(it -> new BucketCollector(it.bucket(), it.packs(), life))
        .orElse((retention, now, reclaim) -> List.of());
  }

  @Bean
  Worker bucketRetention(
      @Qualifier("bucketCollector") Reclaimer collector,
      Ownership ownership,
      Freshness freshness,
      Settings settings,
      InstantSource clock) {
    return Hourly.atLeader(
        ownership,
        freshness,
        () -> collector.collect(Retention.read(settings.home()), clock.instant(), true));
  }
}
