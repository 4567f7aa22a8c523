package dev.cordon.gateway;

import dev.cordon.gateway.staging.BucketUploads;
import dev.cordon.gateway.staging.Uploads;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Storage;
import dev.cordon.schemas.run.Writer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The gateway's part in storing what nodes upload. */
@Configuration(proxyBeanMethods = false)
class GatewayStorage {
  @Bean
  Uploads uploads(Storage storage, Runs runs, Proposals proposals) {
    Proposer log = proposals.as(Writer.service("gateway"));
    return storage
        .shared()
        .<Uploads>map(
            it -> new BucketUploads(it.blobs()::take, it.packs()::take, runs::findOpen, log))
        .orElse(Uploads.NONE);
  }
}
