package dev.cordon.platform.identity;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.run.RunId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A request for a token: whom it is to prove, and for how long. */
public record TokenOrder(Caller holder, Optional<Duration> lifetime) {
  private static final String AGENT_PREFIX = "agent.";
  private static final Duration USUAL = Duration.ofDays(90);
  private static final Duration USUAL_FOR_AGENT = Duration.ofDays(7);
  private static final int MAX_GROUPS = 50;

  /** The identity of whatever drives one run. */
  public static Caller agentOf(RunId run) {
    return new Caller(AGENT_PREFIX + run, Set.of(Role.agent), List.of(), Optional.of(run));
  }

  public static TokenOrder read(Value document) {
    Mapping fields = document.mapping("name", "roles", "groups", "run", "expires_in");
    Set<Role> roles =
        fields.list("roles").stream().map(TokenOrder::role).collect(Collectors.toSet());
    boolean agent = roles.contains(Role.agent) || fields.get("run").isPresent();
    Caller holder = agent ? agent(document, fields, roles) : principal(document, fields, roles);
    return new TokenOrder(
        holder,
        fields
            .get("expires_in")
            .map(TokenOrder::lifetime)
            .orElse(Optional.of(agent ? USUAL_FOR_AGENT : USUAL)));
  }

  /** Whether a name is of the kind that Cordon gives to agents and topics. */
  public static boolean isReserved(String name) {
    return name.startsWith(AGENT_PREFIX) || name.startsWith(Caller.TOPIC_PREFIX);
  }

  /** Reads the name of a principal or a group. */
  public static String name(Value value) {
    if (!Caller.isName(value.text())) {
      throw value.error(
          InputError.quote(value.text())
              + " in "
              + value.label()
              + " is not a name; write "
              + Caller.NAME_RULE);
    }
    return value.text();
  }

  private static Caller agent(Value document, Mapping fields, Set<Role> roles) {
    if (!Set.of(Role.agent).containsAll(roles)
        || !fields.list("groups").isEmpty()
        || fields.get("name").isPresent()) {
      throw document.error(
          "an agent's token is named after its run, and has no other role and no group");
    }
    Value run = fields.require("run");
    if (!RunId.isValid(run.text())) {
      throw run.error("a run's id is " + RunId.RULE);
    }
    return agentOf(new RunId(run.text()));
  }

  private static Caller principal(Value document, Mapping fields, Set<Role> roles) {
    String name = name(fields.require("name"));
    if (isReserved(name)) {
      throw document.error(
          "names that start with 'agent.' or 'cordon.' are Cordon's own; choose another");
    }
    if (roles.isEmpty()) {
      throw document.error("a token needs 'roles': admin, submitter, reviewer or auditor");
    }
    List<String> groups =
        fields.list("groups").stream().map(TokenOrder::name).distinct().sorted().toList();
    if (groups.size() > MAX_GROUPS) {
      throw document.error("a token has at most " + MAX_GROUPS + " groups");
    }
    return new Caller(name, roles, groups, Optional.empty());
  }

  private static Role role(Value value) {
    return Role.valueOf(
        value.oneOf(Stream.of(Role.values()).map(Role::name).toArray(String[]::new)));
  }

  private static Optional<Duration> lifetime(Value value) {
    if (value.text().equals("never")) {
      return Optional.empty();
    }
    if (value.duration().isZero()) {
      throw value.error("'expires_in' cannot be zero; give a time such as 30d, or never");
    }
    return Optional.of(value.duration());
  }
}
