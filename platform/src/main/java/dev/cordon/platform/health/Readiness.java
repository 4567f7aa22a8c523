package dev.cordon.platform.health;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks every check at once, and answers within a bound whatever they do. */
public final class Readiness {
  /** What a check that passes says. */
  public static final String OK = "ok";

  private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

  private final Map<String, Sampler<Optional<String>>> checks = new LinkedHashMap<>();
  private final Set<String> failing = ConcurrentHashMap.newKeySet();
  private final Duration patience;

  /**
   * @param fresh how long a check's answer is given again
   */
  public Readiness(List<Check> all, Duration fresh, Duration patience) {
    this.patience = patience;
    for (Check check : all) {
      checks.put(check.name(), new Sampler<>(check.name(), fresh, check.probe()::fault));
    }
  }

  /** For each check, {@link #OK} or what is wrong. */
  public Map<String, String> look() throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    Map<String, Future<Optional<String>>> asked = new LinkedHashMap<>();
    checks.forEach((name, check) -> asked.put(name, check.ask()));
    Map<String, String> found = new LinkedHashMap<>();
    for (Map.Entry<String, Future<Optional<String>>> check : asked.entrySet()) {
      found.put(check.getKey(), await(check.getKey(), check.getValue(), deadline));
    }
    return found;
  }

  private String await(String name, Future<Optional<String>> answer, long deadline)
      throws InterruptedException {
    String fault;
    Throwable cause = null;
    try {
      fault = answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS).orElse(OK);
    } catch (TimeoutException e) {
      fault = "does not answer";
    } catch (ExecutionException e) {
      // A client's message may hold an address, a user's name or a password.
      fault = "cannot be reached, or refuses; this process's log has the cause";
      cause = e.getCause();
    }
    if (fault.equals(OK)) {
      if (failing.remove(name)) {
        LOG.info("The check '{}' passes again", name);
      }
    } else if (failing.add(name)) {
      LOG.warn("Not ready, by the check '{}': {}", name, fault, cause);
    }
    return fault;
  }
}
