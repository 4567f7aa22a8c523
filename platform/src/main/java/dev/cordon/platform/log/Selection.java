package dev.cordon.platform.log;

import dev.cordon.platform.document.Durations;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.RunState;
import dev.cordon.schemas.run.Run;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which past runs a question is about. Each part that is given must match.
 *
 * @param repo a pattern for the repository, with {@code *} for any characters
 * @param policy the name of the stored policy that the run pinned
 */
public record Selection(
    Optional<String> run,
    Optional<String> agent,
    Optional<String> repo,
    Optional<String> policy,
    Optional<String> state,
    Instant since,
    Instant until) {

  /** The parameters that {@link #read} takes. */
  public static final List<String> KEYS =
      List.of("run", "agent", "repo", "policy_name", "state", "since", "until");

  /** What selections look at, of one run. */
  public record Heading(
      String run, Instant createdAt, String state, String agent, String repo, String policy) {
    /** A run with no agent goes under {@code commands}. */
    public static Heading of(Run run) {
      return new Heading(
          run.id().value(),
          run.createdAt(),
          run.state().name(),
          run.task().getAgent().orElse("commands"),
          run.task().getRepo().orElse(""),
          run.admission().flatMap(RunAdmitted::getPolicyName).orElse(""));
    }
  }

  /**
   * Reads a request's parameters.
   *
   * @throws IllegalArgumentException with what is wrong, for a person
   */
  public static Selection read(Map<String, String> parameters, Instant now) {
    Function<String, Optional<String>> given = key -> Optional.ofNullable(parameters.get(key));
    List<String> states = Stream.of(RunState.values()).skip(1).map(RunState::name).toList();
    Optional<String> state = given.apply("state");
    if (state.isPresent() && !states.contains(state.get())) {
      throw new IllegalArgumentException(
          "state cannot be %s; %s"
              .formatted(InputError.quote(state.get()), Spelling.advice(state.get(), states)));
    }
    return new Selection(
        given.apply("run"),
        given.apply("agent"),
        given.apply("repo"),
        given.apply("policy_name"),
        state,
        given.apply("since").map(text -> time("since", text, now)).orElse(Instant.MIN),
        given.apply("until").map(text -> time("until", text, now)).orElse(Instant.MAX));
  }

  public boolean covers(Heading heading) {
    return admits(heading.run(), heading.createdAt())
        && agent.map(heading.agent()::equals).orElse(true)
        && repo.map(pattern -> Wildcard.name(pattern, heading.repo())).orElse(true)
        && policy.map(heading.policy()::equals).orElse(true)
        && state.map(heading.state()::equals).orElse(true);
  }

  /** What can be told without reading the run. */
  public boolean admits(String id, Instant createdAt) {
    return run.map(id::equals).orElse(true)
        && !createdAt.isBefore(since)
        && createdAt.isBefore(until);
  }

  private static Instant time(String key, String text, Instant now) {
    try {
      return Durations.parse(text)
          .map(now::minus)
          .orElseGet(
              () ->
                  text.contains("T")
                      ? OffsetDateTime.parse(text).toInstant()
                      : LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC));
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "%s cannot be %s; write an age such as 30d, a date such as 2030-01-31, or a time with its zone"
              .formatted(key, InputError.quote(text)),
          e);
    }
  }
}
