package dev.cordon.platform.service;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.limit.Limit;
import dev.cordon.platform.limit.Limits;
import dev.cordon.platform.limit.Proxies;
import dev.cordon.platform.logging.LogFormat;
import dev.cordon.platform.logging.Logs;
import dev.cordon.platform.secret.Masker;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.core.env.Environment;

/** The settings of docs/operations.md. A value that cannot be read stops the start. */
final class OperationSettings {
  private static final Pattern SECRET = Pattern.compile("(?i)secret|password|token");

  /** Masking anything shorter would spoil ordinary words. */
  private static final int SHORTEST_SECRET = 8;

  private final Given given;
  private final boolean standalone;

  OperationSettings(Environment environment, boolean standalone) {
    this.given = new Given(environment);
    this.standalone = standalone;
  }

  void setUpLogs(Settings settings) {
    LogFormat format =
        given
            .read("log-format", "json or text", LogFormat::named)
            .orElse(standalone ? LogFormat.text : LogFormat.json);
    Logs.describe(format, settings.service(), settings.process(), masker()::mask);
    given.under("logging.level").forEach(Logs::setLevel);
  }

  Optional<Integer> metricsPort() {
    return given.number("metrics-port", 1, 65535);
  }

  /** How long a process that is stopping goes on serving, for its proxy to notice. */
  Duration shutdownDelay() {
    return duration("shutdown-delay").orElse(Duration.ZERO);
  }

  /** How long the requests that are under way then have. */
  Duration shutdownGrace() {
    return duration("shutdown-grace").orElse(Duration.ofSeconds(standalone ? 3 : 15));
  }

  Optional<Long> diskReserve() {
    return given.read("disk-reserve", "a size such as 2g", Sizes::parse);
  }

  Proxies trustedProxies() {
    return given
        .read("trusted-proxies", "a list of addresses or ranges, as 10.0.0.0/8,::1", Proxies::of)
        .orElse(Proxies.NONE);
  }

  Limits limits() {
    Map<Limit, Integer> set = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      given.number(limit.setting(), 1, Integer.MAX_VALUE).ifPresent(value -> set.put(limit, value));
    }
    List<String> known = Arrays.stream(Limit.values()).map(Limit::setting).toList();
    for (String name : given.under("cordon.limits").keySet()) {
      if (!known.contains("limits." + name.replace('.', '-'))) {
        throw new IllegalArgumentException(
            "there is no setting cordon.limits.%s; there are %s".formatted(name, known));
      }
    }
    return new Limits(set);
  }

  /** Masks the value of every setting whose name says that it is a secret. */
  Masker masker() {
    Map<String, String> names = new HashMap<>();
    given
        .under("cordon")
        .forEach(
            (name, value) -> {
              if (SECRET.matcher(name).find() && value.length() >= SHORTEST_SECRET) {
                names.put(value, name);
              }
            });
    return Masker.of(names).withTokenShapes();
  }

  private Optional<Duration> duration(String name) {
    return given.read(name, "a duration such as 10s", Durations::parse);
  }
}
