package dev.cordon.gateway.schedule;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How many runs each submitter may have on nodes and in the queue: {@code quotas} in config.yaml.
 */
public record Quotas(Quota usual, Map<String, Quota> bySubmitter) {
  /** With no {@code quotas} section. */
  public static final Quotas DEFAULT = new Quotas(new Quota(Integer.MAX_VALUE, 1000), Map.of());

  /** One submitter's limits. */
  public record Quota(int active, int queued) {}

  public static Quotas read(Value section) {
    Mapping keys = section.mapping("default", "submitters");
    Quota usual = keys.get("default").map(it -> quota(it, DEFAULT.usual)).orElse(DEFAULT.usual);
    Map<String, Quota> named = new HashMap<>();
    keys.get("submitters")
        .filter(all -> !all.isEmpty())
        .ifPresent(all -> all.entries().forEach((name, it) -> named.put(name, quota(it, usual))));
    return new Quotas(usual, named);
  }

  Quota of(String submitter) {
    return bySubmitter.getOrDefault(submitter, usual);
  }

  /** Whose quota a run uses. A clean room uses that of the run which it validates. */
  static String payer(Run run) {
    return run.accepted().getValidates().isPresent()
        ? run.authors().stream().findFirst().orElse(run.submitter())
        : run.submitter();
  }

  /** Why a submitter's next task must be refused, if it must. */
  Optional<String> objection(String submitter, Collection<Run> open) {
    int limit = of(submitter).queued();
    long queued =
        open.stream()
            .filter(run -> payer(run).equals(submitter) && run.state() == RunState.queued)
            .count();
    return queued < limit
        ? Optional.empty()
        : Optional.of(
            "the queue is full for %s, whose quota of queued runs is %d; submit again when one has started, or cancel one"
                .formatted(submitter, limit));
  }

  private static Quota quota(Value value, Quota otherwise) {
    if (value.isEmpty()) {
      return otherwise;
    }
    Mapping keys = value.mapping("active", "queued");
    return new Quota(
        keys.get("active").map(Quotas::count).orElse(otherwise.active()),
        keys.get("queued").map(Quotas::count).orElse(otherwise.queued()));
  }

  private static int count(Value value) {
    if (value.integer() < 0) {
      throw value.error(value.label() + " cannot be less than 0");
    }
    return value.integer();
  }
}
