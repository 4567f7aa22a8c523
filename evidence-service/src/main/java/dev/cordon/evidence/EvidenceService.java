package dev.cordon.evidence;

import dev.cordon.evidence.attest.SigningKey;
import dev.cordon.evidence.bundle.Bundler;
import dev.cordon.evidence.bundle.Records;
import dev.cordon.evidence.change.ChangeRecorder;
import dev.cordon.evidence.http.EvidenceRoutes;
import dev.cordon.evidence.http.RoundRoutes;
import dev.cordon.evidence.http.SnapshotRoutes;
import dev.cordon.evidence.http.TrafficRoutes;
import dev.cordon.evidence.http.TranscriptRoute;
import dev.cordon.evidence.report.TestFinder;
import dev.cordon.evidence.seal.EvidenceDuty;
import dev.cordon.evidence.seal.Sealer;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The evidence service's parts. */
@Configuration(proxyBeanMethods = false)
@Import({EvidenceRoutes.class, RoundRoutes.class, SnapshotRoutes.class, TrafficRoutes.class, TranscriptRoute.class})
public class EvidenceService {
  private static final String NAME = "evidence";

  @Bean
  SigningKey signingKey(Settings settings, InstantSource clock) throws IOException {
    return SigningKey.loadOrMake(settings.folder("keys").resolve("evidence.json"), clock.instant());
  }

  @Bean
  Worker evidenceDuty(
      Duties duties,
      Runs runs,
      Outputs outputs,
      Codec codec,
      Blobs blobs,
      SigningKey key,
      Settings settings)
      throws IOException {
    Path scratch = settings.folder(NAME);
    Sealer sealer = new Sealer(runs.history(), outputs, codec);
    Bundler bundler = new Bundler(new Records(runs.history(), outputs, codec), blobs, key);
    return duties.ofService(
        NAME,
        new EvidenceDuty(
            new ChangeRecorder(blobs, scratch), new TestFinder(blobs, outputs), sealer, bundler));
  }
}
