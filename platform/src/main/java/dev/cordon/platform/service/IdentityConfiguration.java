package dev.cordon.platform.service;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.http.TokenWatch;
import dev.cordon.platform.identity.AdminToken;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.IdentityLog;
import dev.cordon.platform.identity.Secrets;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.session.Sessions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** What tells a process who is calling it. */
@Configuration(proxyBeanMethods = false)
class IdentityConfiguration {
  /** Lazy, so that a node never reads the topic. */
  @Bean
  @Lazy
  IdentityLog identityLog(Bus bus, Codec codec) {
    return new IdentityLog(bus, codec);
  }

  @Bean
  Credentials credentials(
      Settings settings,
      Environment environment,
      ObjectProvider<IdentityLog> log,
      InstantSource clock)
      throws IOException {
    Path home = Disk.privateFolder(settings.home());
    String nodeSecret = nodeSecret(settings, environment);
    if (settings.isNode()) {
      return new Credentials(Optional.empty(), nodeSecret);
    }
    Optional<String> given = Optional.ofNullable(environment.getProperty("cordon.admin-token"));
    String admin =
        settings.isStandalone()
            ? AdminToken.keptIn(home.resolve("token"), given)
            : AdminToken.checked(given);
    return new Credentials(Optional.of(new Tokens(log.getObject(), admin, clock)), nodeSecret);
  }

  private static String nodeSecret(Settings settings, Environment environment) throws IOException {
    if (!settings.isNode() && !settings.isStandalone()) {
      return Secrets.make(); // It has no node's routes, and nobody needs to know this.
    }
    String given = environment.getProperty("cordon.node-secret");
    if (given == null) {
      return Secrets.keptIn(settings.home().resolve("node-secret"));
    }
    if (given.strip().length() < 16) {
      throw new IllegalArgumentException("cordon.node-secret takes 16 or more random characters");
    }
    return given.strip();
  }

  @Bean
  Sessions browserSessions(Credentials credentials) {
    return new Sessions(credentials);
  }

  @Bean
  TokenWatch tokenWatch(Credentials credentials) {
    return new TokenWatch(credentials);
  }
}
