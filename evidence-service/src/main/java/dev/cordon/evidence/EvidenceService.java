package dev.cordon.evidence;

import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.bundle.Bundler;
import dev.cordon.evidence.bundle.Records;
import dev.cordon.evidence.change.ChangeRecorder;
import dev.cordon.evidence.http.EvidenceRoutes;
import dev.cordon.evidence.http.IndexRoutes;
import dev.cordon.evidence.http.KeyRoutes;
import dev.cordon.evidence.http.RoundRoutes;
import dev.cordon.evidence.http.SnapshotRoutes;
import dev.cordon.evidence.http.TrafficRoutes;
import dev.cordon.evidence.http.TranscriptRoute;
import dev.cordon.evidence.index.FollowUpTopic;
import dev.cordon.evidence.index.Index;
import dev.cordon.evidence.index.Registrar;
import dev.cordon.evidence.report.TestFinder;
import dev.cordon.evidence.retention.Collector;
import dev.cordon.evidence.seal.EvidenceDuty;
import dev.cordon.evidence.seal.Sealer;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.retention.Hourly;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.run.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The evidence service's parts. */
@Configuration(proxyBeanMethods = false)
@Import({
  EvidenceAudit.class,
  EvidenceStorage.class,
  EvidenceRoutes.class,
  IndexRoutes.class,
  KeyRoutes.class,
  RoundRoutes.class,
  SnapshotRoutes.class,
  TrafficRoutes.class,
  TranscriptRoute.class
})
public class EvidenceService {
  private static final String NAME = "evidence";

  @Bean
  Index evidenceIndex(IndexLog log, Settings settings, Environment environment, InstantSource clock)
      throws IOException {
    String named = Binder.get(environment).bind("cordon.evidence-key", String.class).orElse(null);
    Keyring keys;
    if (named != null) {
      keys = Keyring.given(Path.of(named));
    } else if (settings.isStandalone()) {
      keys = Keyring.own(settings.folder("keys").resolve("evidence.json"), clock.instant());
    } else {
      keys = Keyring.given(settings.home().resolve("keys/evidence.json"));
    }
    return new Index(log, keys, clock);
  }

  @Bean
  Registrar registrar(Runs runs, Index index, Ownership ownership) {
    return new Registrar(runs, index, ownership);
  }

  @Bean
  Worker followUps(Inbox inbox, Codec codec, Runs runs, Registrar registrar, Index index) {
    return () ->
        inbox.open(
            Topics.FOLLOW_UPS,
            "cordon-evidence-follow-ups",
            new FollowUpTopic(codec, runs, registrar, index));
  }

  @Bean
  Collector evidenceCollector(Runs runs, Registrar registrar, Index index, Blobs blobs, Bus bus) {
    return new Collector(runs, registrar, index, blobs, bus);
  }

  @Bean
  Worker evidenceRetention(
      Collector collector,
      Ownership ownership,
      Freshness freshness,
      Settings settings,
      InstantSource clock) {
    return Hourly.atLeader(
        ownership,
        freshness,
        () ->
            collector.collect(
                Retention.read(settings.home()), clock.instant(), Writer.service(NAME), true));
  }

  @Bean
  Worker evidenceDuty(
      Duties duties,
      Runs runs,
      Outputs outputs,
      Codec codec,
      Blobs blobs,
      Index index,
      Settings settings)
      throws IOException {
    Path scratch = settings.folder(NAME);
    Sealer sealer = new Sealer(runs.history(), outputs, codec);
    Bundler bundler = new Bundler(new Records(runs.history(), outputs, codec), blobs, index::pen);
    return duties.ofService(
        NAME,
        new EvidenceDuty(
            runs,
            new ChangeRecorder(blobs, scratch),
            new TestFinder(blobs, outputs),
            sealer,
            bundler));
  }
}
