package dev.cordon.platform.service;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.FolderBlobs;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.http.HttpConfiguration;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.KafkaConfiguration;
import dev.cordon.platform.kafka.StreamBus;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.log.IndexLog;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Signals;
import dev.cordon.platform.session.Sessions;
import dev.cordon.platform.store.Database;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;

/** The beans that every service can ask for. Services in one process share one fold of the log. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({KafkaConfiguration.class, HttpConfiguration.class})
class PlatformConfiguration {
  @Bean
  InstantSource clock() {
    return InstantSource.system();
  }

  @Bean
  Credentials credentials(Settings settings) throws IOException {
    return new Credentials(Disk.privateFolder(settings.home()));
  }

  @Bean
  Sessions browserSessions(Settings settings, Credentials credentials, InstantSource clock) {
    return new Sessions(settings.home().resolve("sessions"), credentials, clock);
  }

  @Bean
  Blobs blobs(Settings settings) throws IOException {
    return new FolderBlobs(settings.folder("blobs"));
  }

  @Bean
  Database database(Settings settings, Bus bus) throws IOException {
    Database database = new Database(settings.folder("tables").resolve(settings.process() + ".db"));
    for (String topic : Rebuilder.TOPICS) {
      Map<Integer, Long> ends = bus.ends(topic);
      if (database.offsets(topic).entrySet().stream()
          .anyMatch(read -> read.getValue() > ends.getOrDefault(read.getKey(), 0L))) {
        database.empty(); // Kafka was restored to an earlier point, and Kafka is the truth.
      }
    }
    return database;
  }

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
  Duties duties(Runs runs, Proposals proposals, InstantSource clock) {
    return new Duties(runs, proposals, clock);
  }

  @Bean
  Inbox inbox(Bus bus, Codec codec) {
    return new Inbox(bus, codec);
  }

  @Bean
  Announcements announcements(Bus bus, Runs runs) {
    return new Announcements(bus, runs);
  }

  @Bean
  Workers workers(ObjectProvider<Worker> workers, StreamBus bus) {
    return new Workers(workers.orderedStream().toList(), bus);
  }
}
