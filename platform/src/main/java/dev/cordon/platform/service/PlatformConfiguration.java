package dev.cordon.platform.service;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.http.HttpConfiguration;
import dev.cordon.platform.kafka.KafkaConfiguration;
import dev.cordon.platform.kafka.StreamBus;
import java.time.InstantSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans that every service can ask for. */
@Configuration(proxyBeanMethods = false)
@Import({
  KafkaConfiguration.class,
  StoreConfiguration.class,
  LogConfiguration.class,
  IdentityConfiguration.class,
  WebConfiguration.class,
  HttpConfiguration.class
})
class PlatformConfiguration {
  @Bean
  InstantSource clock() {
    return InstantSource.system();
  }

  @Bean
  Inbox inbox(Bus bus, Codec codec) {
    return new Inbox(bus, codec);
  }

  @Bean
  Workers workers(ObjectProvider<Worker> workers, StreamBus bus) {
    return new Workers(workers.orderedStream().toList(), bus);
  }
}
