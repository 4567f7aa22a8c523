package dev.cordon.platform.service;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Signals;
import dev.cordon.platform.store.Database;
import java.io.IOException;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;

/** The fold of the log, and the ways to act on it. Services in one process share one fold. */
@Configuration(proxyBeanMethods = false)
@Import(ReplicaConfiguration.class)
class LogConfiguration {
  @Bean
  Signals signals() {
    return new Signals();
  }

  @Bean
  Runs runs(Bus bus, Codec codec, Database database, Signals signals)
      throws IOException, InterruptedException {
    return new Runs(bus, codec, database, signals);
  }

  /** Lazy, so that only the services that ask for output read that topic. */
  @Bean
  @Lazy
  Outputs outputs(Bus bus, Codec codec, Database database, Signals signals) throws IOException {
    return new Outputs(bus, codec, database, signals);
  }

  /** Lazy likewise. */
  @Bean
  @Lazy
  IndexLog indexLog(Bus bus, Codec codec, Database database) throws IOException {
    return new IndexLog(bus, codec, database);
  }

  @Bean
  Rebuilder rebuilder(
      Settings settings, ClientProperties kafka, Codec codec, Database database, Runs runs) {
    return new Rebuilder(settings, kafka, codec, database, runs);
  }

  @Bean
  Proposals proposals(Bus bus, Codec codec, Runs runs, InstantSource clock) {
    return new Proposals(bus, codec, runs, clock);
  }

  @Bean
  Duties duties(
      Runs runs,
      Proposals proposals,
      Ownership ownership,
      Freshness freshness,
      InstantSource clock) {
    return new Duties(runs, proposals, ownership, freshness, clock);
  }

  @Bean
  Announcements announcements(Bus bus, Runs runs) {
    return new Announcements(bus, runs);
  }
}
