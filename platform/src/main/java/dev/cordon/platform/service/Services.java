package dev.cordon.platform.service;

import dev.cordon.platform.disk.HomeFormat;
import dev.cordon.platform.logging.Logs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringApplication;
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
          // Bodies are read as bytes, whatever content type a client claims.
          Map.entry("spring.mvc.formcontent.filter.enabled", "false"),
          Map.entry("spring.web.resources.add-mappings", "false"),
          Map.entry("spring.mvc.servlet.load-on-startup", "1"),
          Map.entry("server.shutdown", "immediate"), // Stop has drained the requests by then.
          // On Kubernetes, Spring would otherwise believe any private address's forwarded headers.
          Map.entry("server.forward-headers-strategy", "none"));

  private Services() {}

  /** Starts a process that ends on a signal. It returns once the API answers. */
  public static ConfigurableApplicationContext start(
      String name, String[] arguments, Class<?>... services) {
    Logs.toConsole(name);
    return application(name, services).run(arguments);
  }

  /** The application, for a caller that has more to set, or that closes the context itself. */
  public static SpringApplication application(String name, Class<?>... services) {
    // Spring would load, on a second thread, a validator and converters that nothing here uses.
    System.setProperty("spring.backgroundpreinitializer.ignore", "true");
    SpringApplication application =
        new SpringApplication(PlatformConfiguration.class, OperationConfiguration.class);
    application.addPrimarySources(List.of(services));
    application.setDefaultProperties(DEFAULTS);
    application.addListeners(new SettingsFiles());
    application.addInitializers(
        context -> {
          ConfigurableEnvironment environment = context.getEnvironment();
          Settings settings = new SettingsReader(new Given(environment)).read(name);
          new OperationSettings(environment, settings.isStandalone()).setUpLogs(settings);
          try {
            HomeFormat.require(settings.home());
          } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
          }
          Map<String, Object> fixed =
              Map.of("server.address", settings.address(), "server.port", settings.port());
          environment.getPropertySources().addFirst(new MapPropertySource("cordon", fixed));
          context.getBeanFactory().registerSingleton("settings", settings);
          context.getBeanFactory().registerSingleton("cluster", settings.cluster());
        });
    return application;
  }
}
