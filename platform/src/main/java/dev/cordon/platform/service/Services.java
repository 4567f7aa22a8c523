package dev.cordon.platform.service;

import dev.cordon.platform.kafka.KafkaConfiguration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** The start of every Cordon process. */
public final class Services {
  private static final Map<String, Object> DEFAULTS =
      Map.ofEntries(
          // A process may be started in someone's Spring project, whose settings are not ours.
          Map.entry("spring.config.location", "optional:classpath:/cordon.properties"),
          Map.entry("spring.main.banner-mode", "off"),
          Map.entry("spring.jmx.enabled", "false"),
          Map.entry(
              "spring.autoconfigure.exclude",
              "org.springframework.cloud.stream.schema.registry.avro.AvroMessageConverterAutoConfiguration"),
          // Bodies are read as bytes, whatever content type a client claims.
          Map.entry("spring.mvc.formcontent.filter.enabled", "false"),
          Map.entry("spring.servlet.multipart.enabled", "false"),
          Map.entry("spring.web.resources.add-mappings", "false"),
          Map.entry("spring.mvc.servlet.load-on-startup", "1"),
          Map.entry("server.shutdown", "immediate"),
          Map.entry("server.tomcat.threads.max", "1000"),
          Map.entry("server.tomcat.threads.min-spare", "2"),
          Map.entry("logging.level.org.apache.kafka", "WARN"),
          Map.entry("logging.level.org.springframework", "WARN"));

  private Services() {}

  /** Starts a process that ends on a signal. It returns once the API answers. */
  public static ConfigurableApplicationContext start(
      String name, String[] arguments, Class<?>... services) {
    return application(name, services).run(arguments);
  }

  /** The application, for a caller that has more to set, or that closes the context itself. */
  public static SpringApplication application(String name, Class<?>... services) {
    SpringApplication application = new SpringApplication(PlatformConfiguration.class);
    application.addPrimarySources(List.of(services));
    application.setDefaultProperties(DEFAULTS);
    application.addInitializers(
        context -> {
          ConfigurableEnvironment environment = context.getEnvironment();
          Settings settings = new SettingsReader(Binder.get(environment)).read(name);
          Map<String, Object> fixed =
              new HashMap<>(KafkaConfiguration.binderProperties(settings.cluster()));
          fixed.put("server.address", settings.address());
          fixed.put("server.port", settings.port());
          environment.getPropertySources().addFirst(new MapPropertySource("cordon", fixed));
          context.getBeanFactory().registerSingleton("settings", settings);
          context.getBeanFactory().registerSingleton("cluster", settings.cluster());
        });
    return application;
  }
}
