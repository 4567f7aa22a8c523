package dev.cordon.evidence;

import dev.cordon.evidence.http.AuditRoutes;
import dev.cordon.evidence.search.Index;
import dev.cordon.evidence.search.Indexer;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.store.Database;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The evidence service's parts that answer questions about many runs. */
@Configuration(proxyBeanMethods = false)
@Import(AuditRoutes.class)
class EvidenceAudit {
  @Bean
  Index searchIndex(Runs runs, Outputs outputs, Blobs blobs, Database database) {
    return new Index(runs, outputs, blobs, database);
  }

  @Bean
  Worker searchIndexer(Index index, Runs runs) {
    return new Indexer(index, runs);
  }
}
