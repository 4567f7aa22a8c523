package dev.cordon.platform.retention;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * The {@code retention} section of {@code config.yaml}. Each period counts from a thing's last use.
 *
 * @param branches none, unless superseded branches are to be deleted with nobody asking
 * @param evidence how long a bundle is kept when its policy does not say; none for ever
 * @param auditWindow how long a closed run stays on the logs
 */
public record Retention(
    Duration snapshots,
    Duration templates,
    Duration mirrors,
    Optional<Duration> branches,
    Optional<Duration> evidence,
    Duration auditWindow) {
  private static final Duration A_YEAR = Duration.ofDays(365);

  /**
   * Reads the file as it is now.
   *
   * @throws InputError when the section is wrong, so that a slip never removes anything
   */
  public static Retention read(Path home) throws IOException {
    Mapping periods =
        new ConfigFile(home)
            .section("retention")
            .mapping("snapshots", "templates", "mirrors", "branches", "evidence", "audit_window");
    return new Retention(
        periods.get("snapshots").map(Value::duration).orElse(Duration.ofDays(7)),
        periods.get("templates").map(Value::duration).orElse(Duration.ofDays(30)),
        periods.get("mirrors").map(Value::duration).orElse(Duration.ofDays(30)),
        periods.get("branches").map(Value::duration),
        periods.get("evidence").map(Value::duration),
        periods.get("audit_window").map(Value::duration).orElse(A_YEAR));
  }

  /** The configured periods, or one that a request gives in place of all but those of evidence. */
  public static Retention read(Path home, Optional<String> olderThan) throws IOException {
    if (olderThan.isEmpty()) {
      return read(home);
    }
    Duration period =
        Durations.parse(olderThan.get())
            .orElseThrow(
                () ->
                    new InputError(
                        "request", 1, "'older_than' is a duration with a unit, such as 12h or 7d"));
    return new Retention(period, period, period, Optional.of(period), Optional.empty(), A_YEAR);
  }
}
