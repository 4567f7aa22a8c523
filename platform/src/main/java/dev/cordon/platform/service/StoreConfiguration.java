package dev.cordon.platform.service;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.s3.Address;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.Login;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Where a process keeps blobs and tables. */
@Configuration(proxyBeanMethods = false)
class StoreConfiguration {
  private static final Logger LOG = LoggerFactory.getLogger(StoreConfiguration.class);

  @Bean
  Storage storage(Settings settings, Environment environment, Space space) throws IOException {
    return new Storage(settings, Address.read(new Given(environment)::text), space);
  }

  @Bean
  Blobs blobs(Storage storage) {
    return storage.blobs();
  }

  @Bean
  Database database(Settings settings, Environment environment, Bus bus) throws IOException {
    Database database = open(settings, new Given(environment));
    for (String topic : Rebuilder.TOPICS) {
      Map<Integer, Long> ends = bus.ends(topic);
      if (database.offsets(topic).entrySet().stream()
          .anyMatch(read -> read.getValue() > ends.getOrDefault(read.getKey(), 0L))) {
        database.empty(); // Kafka was restored to an earlier point, and Kafka is the truth.
      }
    }
    return database;
  }

  private static Database open(Settings settings, Given given) throws IOException {
    Optional<String> url = given.text("database");
    if (url.isEmpty()) {
      return new Database(settings.folder("tables").resolve(settings.process() + ".db"));
    }
    if (settings.isNode()) {
      throw new IllegalArgumentException("a node must not be given cordon.database");
    }
    Login login =
        new Login(url.get(), given.text("database-user"), given.text("database-password"));
    return new Database(login, settings.process(), StoreConfiguration::stop);
  }

  /** What the process has in memory no longer fits its tables, and only a start mends that. */
  @SuppressWarnings("SystemExitOutsideMain")
  private static void stop(String why) {
    LOG.error("Stopping, since {}. The next start reads what is missing from Kafka", why);
    new Thread(() -> System.exit(1), "tables-lost").start();
  }
}
