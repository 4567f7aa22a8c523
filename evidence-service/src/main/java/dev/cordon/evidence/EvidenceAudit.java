package dev.cordon.evidence;

import dev.cordon.evidence.http.AuditRoutes;
import dev.cordon.evidence.search.Prefiller;
import dev.cordon.evidence.search.Search;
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
  Search search(Runs runs, Outputs outputs, Blobs blobs, Database database) {
    return new Search(runs, outputs, blobs, database);
  }

  @Bean
  Worker searchPrefiller(Search search, Runs runs) {
    return new Prefiller(search, runs);
  }
}
