package dev.cordon.gateway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Right;
import dev.cordon.schemas.run.Run;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Which sandboxes a listing is to hold. Its token names a place, so it outlasts the sandbox there.
 */
public record SandboxQuery(
    Predicate<Run> filter, boolean oldestFirst, Optional<String> after, int limit) {
  private static final int LONGEST_PAGE = 100;

  /** One page, and the token of the next. */
  public record Found(List<Run> runs, Optional<String> next) {}

  public static SandboxQuery read(Map<String, String[]> parameters) {
    Map<String, String> query = new HashMap<>();
    parameters.forEach((name, values) -> query.put(name, String.join(",", values)));
    List<String> states = List.of(query.getOrDefault("state", "running,paused").split(",", -1));
    String order = query.getOrDefault("order", "desc");
    String limit = query.getOrDefault("limit", String.valueOf(LONGEST_PAGE));
    Optional<String> after = Optional.ofNullable(query.get("nextToken"));
    require(List.of("running", "paused").containsAll(states), "'state' is running or paused");
    require(List.of("asc", "desc").contains(order), "'order' is asc or desc");
    require(limit.matches("[1-9]\\d{0,8}"), "'limit' is a whole number from 1");
    require(after.orElse("0.").matches("\\d+\\..*"), "'nextToken' is not one that a listing gave");
    Map<String, String> labels = labels(query.getOrDefault("metadata", ""));
    Optional<String> template =
        Optional.ofNullable(query.get("template")).map(SandboxOrder::templateNamed);
    Instant since =
        Optional.ofNullable(query.get("startedAfter")).map(SandboxQuery::time).orElse(Instant.MIN);
    return new SandboxQuery(
        run ->
            states.contains(SandboxView.state(run))
                && run.task().getMetadata().entrySet().containsAll(labels.entrySet())
                && (template.isEmpty() || template.equals(run.task().getTemplate()))
                && !run.createdAt().isBefore(since),
        order.equals("asc"),
        after,
        Math.min(Integer.parseInt(limit), LONGEST_PAGE));
  }

  /** Holds only those that the caller may drive. */
  public Found among(Collection<Run> runs, Caller caller) {
    Comparator<String> order = oldestFirst ? Comparator.naturalOrder() : Comparator.reverseOrder();
    List<Run> all =
        runs.stream()
            .filter(run -> SandboxView.exists(run) && Right.drive.allows(caller, Optional.of(run)))
            .filter(filter)
            .filter(run -> after.isEmpty() || order.compare(placeOf(run), after.get()) > 0)
            .sorted(Comparator.comparing(SandboxQuery::placeOf, order))
            .toList();
    return all.size() <= limit
        ? new Found(all, Optional.empty())
        : new Found(all.subList(0, limit), Optional.of(placeOf(all.get(limit - 1))));
  }

  private static String placeOf(Run run) {
    return "%015d.%s".formatted(run.createdAt().toEpochMilli(), run.id());
  }

  /** The SDKs escape each name and value, and then write the pairs as a query. */
  private static Map<String, String> labels(String written) {
    Map<String, String> labels = new HashMap<>();
    for (String pair : written.isEmpty() ? new String[0] : written.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      require(parts.length == 2, "'metadata' is pairs of the form name=value");
      labels.put(unescaped(parts[0]), unescaped(parts[1]));
    }
    return labels;
  }

  @SuppressWarnings("UnusedException")
  private static String unescaped(String text) {
    try {
      return URLDecoder.decode(URLDecoder.decode(text, UTF_8), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput("'metadata' holds a broken escape");
    }
  }

  @SuppressWarnings("UnusedException")
  private static Instant time(String text) {
    try {
      return Instant.parse(text);
    } catch (java.time.format.DateTimeParseException e) {
      throw Problem.badInput("'startedAfter' is a time such as 2030-01-31T12:00:00Z");
    }
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw Problem.badInput(rule);
    }
  }
}
