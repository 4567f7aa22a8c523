package dev.cordon.platform.door;

import static dev.cordon.platform.door.Grant.Right.avoidGroups;
import static dev.cordon.platform.door.Grant.Right.cut;
import static dev.cordon.platform.door.Grant.Right.describe;
import static dev.cordon.platform.door.Grant.Right.read;
import static dev.cordon.platform.door.Grant.Right.readSettings;
import static dev.cordon.platform.door.Grant.Right.useGroups;
import static dev.cordon.platform.door.Grant.Right.write;
import static dev.cordon.schemas.Topics.APPROVAL_DECISIONS;
import static dev.cordon.schemas.Topics.APPROVAL_REQUESTS;
import static dev.cordon.schemas.Topics.BINDINGS;
import static dev.cordon.schemas.Topics.CLOSED_RUNS;
import static dev.cordon.schemas.Topics.DEAD_LETTERS;
import static dev.cordon.schemas.Topics.EVIDENCE_INDEX;
import static dev.cordon.schemas.Topics.FLEET;
import static dev.cordon.schemas.Topics.FOLLOW_UPS;
import static dev.cordon.schemas.Topics.IDENTITIES;
import static dev.cordon.schemas.Topics.OUTPUT;
import static dev.cordon.schemas.Topics.POLICIES;
import static dev.cordon.schemas.Topics.RUNS;
import static dev.cordon.schemas.Topics.SERVICE_STATE;
import static dev.cordon.schemas.Topics.TASKS;
import static dev.cordon.schemas.Topics.TASK_STATUS;

import dev.cordon.schemas.Topics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ACL table: what each login may do, which is all that its work takes. */
public final class Grants {
  private final Set<Grant> grants = new LinkedHashSet<>();
  private final Map<String, String> groupPrefixes = new LinkedHashMap<>();

  private Grants() {}

  public static Set<Grant> of(Principals principals) {
    Grants table = new Grants();
    table.services();
    principals.nodes().forEach(table::node);
    principals.outsiders().forEach(table::outsider);
    table.keepGroupsApart();
    return table.grants;
  }

  private void services() {
    for (String service : List.of(Logins.GATEWAY, Logins.POLICY, Logins.EVIDENCE, Logins.REVIEW)) {
      process(service);
      groupPrefixes.put(service, service + "-");
      give(service, read, OUTPUT, IDENTITIES);
      give(service, write, RUNS);
    }
    // By prefix, so that a running reader keeps its topic when a principal or a node is removed.
    String[] tasks = {TASKS, TASKS + "."};
    String[] decisions = {APPROVAL_DECISIONS, APPROVAL_DECISIONS + "."};

    give(Logins.GATEWAY, read, FLEET, DEAD_LETTERS);
    give(Logins.GATEWAY, read, tasks);
    give(Logins.GATEWAY, write, OUTPUT, TASK_STATUS, IDENTITIES, FLEET, DEAD_LETTERS);
    // It sends dead letters again, to the topics that they came by.
    give(Logins.GATEWAY, write, tasks);
    give(Logins.GATEWAY, write, decisions);

    // It calls the roll of a silent node on that node's topic.
    give(Logins.GATEWAY, read, Topics.node(""));
    give(Logins.GATEWAY, write, Topics.node(""));

    give(Logins.POLICY, read, POLICIES, BINDINGS);
    give(Logins.POLICY, write, POLICIES, BINDINGS);

    give(Logins.EVIDENCE, read, EVIDENCE_INDEX, FOLLOW_UPS);
    give(Logins.EVIDENCE, write, CLOSED_RUNS, EVIDENCE_INDEX, DEAD_LETTERS);
    give(Logins.EVIDENCE, cut, RUNS, OUTPUT);
    give(Logins.EVIDENCE, readSettings, RUNS, OUTPUT, CLOSED_RUNS, EVIDENCE_INDEX, FOLLOW_UPS);

    give(Logins.REVIEW, read, TASK_STATUS, SERVICE_STATE);
    give(Logins.REVIEW, write, SERVICE_STATE);
    give(Logins.REVIEW, read, decisions);
    // It hands trackers' tasks to the gateway as any producer does.
    give(Logins.REVIEW, write, APPROVAL_REQUESTS, FOLLOW_UPS, IDENTITIES, DEAD_LETTERS, TASKS);
  }

  private void node(String name) {
    process(Logins.node(name));
    give(Logins.node(name), write, Topics.node(name));
  }

  /** Every process folds the run log, and checks its tables against the ends of their topics. */
  private void process(String login) {
    give(login, read, RUNS, CLOSED_RUNS);
    give(login, describe, OUTPUT, EVIDENCE_INDEX);
  }

  private void outsider(Principal principal) {
    String login = principal.key();
    for (Principal.Kind role : principal.roles()) {
      switch (role) {
        case producer -> give(login, read, TASK_STATUS);
        case reviewer -> give(login, read, APPROVAL_REQUESTS);
        case auditor ->
            give(
                login,
                read,
                RUNS,
                OUTPUT,
                CLOSED_RUNS,
                EVIDENCE_INDEX,
                POLICIES,
                BINDINGS,
                DEAD_LETTERS);
      }
    }
    principal.topics().forEach(topic -> give(login, write, topic));
    groupPrefixes.put(login, principal.groupPrefix());
    if (principal.reach() == Principal.Reach.local) {
      give(login, useGroups, "");
    }
  }

  /** One prefix can start another, as principal {@code a}'s does {@code a-b}'s. */
  private void keepGroupsApart() {
    groupPrefixes.forEach(
        (login, prefix) -> {
          give(login, useGroups, prefix);
          boolean anyGroup = grants.contains(new Grant(login, useGroups, ""));
          groupPrefixes.values().stream()
              .filter(other -> !prefix.startsWith(other) && (anyGroup || other.startsWith(prefix)))
              .forEach(other -> give(login, avoidGroups, other));
        });
  }

  private void give(String login, Grant.Right right, String... names) {
    for (String name : names) {
      grants.add(new Grant(login, right, name));
    }
  }
}
