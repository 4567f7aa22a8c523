package dev.cordon.platform.door;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.schemas.run.RunId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads {@link Principals}, and refuses what would let one login pass for two identities. */
final class PrincipalsReader {
  /** Each has a consumer and a thread in every replica that reads its topic. */
  private static final int MAX_PRINCIPALS = 200;

  private static final int LEAST_RATE = 1024;
  private static final Pattern KEY = Pattern.compile("[a-z0-9][a-z0-9_-]{0,62}");

  private PrincipalsReader() {}

  static Principals read(Value section) {
    Mapping fields =
        section.mapping(
            "nodes", "principals", "tasks", "decisions", "logins", "keep", "rate", "node_rate");
    Set<String> nodes =
        fields.list("nodes").stream()
            .map(PrincipalsReader::node)
            .collect(toCollection(TreeSet::new));
    List<Principal> outsiders = new ArrayList<>();
    entries(fields, "principals").forEach((key, entry) -> outsiders.add(principal(key, entry)));
    if (outsiders.size() > MAX_PRINCIPALS) {
      throw fields.require("principals").error("name at most " + MAX_PRINCIPALS + " principals");
    }
    Map<Door, Caller> shared = new EnumMap<>(Door.class);
    for (Door door : Door.values()) {
      fields
          .get(door.name())
          .filter(entry -> !entry.isEmpty())
          .ifPresent(entry -> shared.put(door, shared(door, entry)));
    }
    for (Principal principal : outsiders) {
      if (principal.reach() == Principal.Reach.shared
          && principal.topics().size() > 1
          && hasTwoNames(shared)) {
        throw fields
            .require("decisions")
            .error(
                "'%s' writes both shared topics, and could approve its own tasks under this other name; give 'tasks' the same name, or use two principals"
                    .formatted(principal.key()));
      }
    }
    Set<String> names =
        new HashSet<>(List.of(Logins.GATEWAY, Logins.POLICY, Logins.EVIDENCE, Logins.REVIEW));
    nodes.forEach(node -> names.add(Logins.node(node)));
    outsiders.forEach(principal -> names.add(principal.key()));
    Map<String, String> logins = logins(entries(fields, "logins"), names);
    Set<String> ours = names.stream().map(name -> logins.getOrDefault(name, name)).collect(toSet());
    Set<String> keep = new HashSet<>();
    for (Value login : fields.list("keep")) {
      if (ours.contains(login(login))) {
        throw login.error(InputError.quote(login.text()) + " has its rights from Cordon");
      }
      keep.add(login(login));
    }
    return new Principals(
        nodes,
        List.copyOf(outsiders),
        shared,
        logins,
        keep,
        fields.get("rate").map(PrincipalsReader::rate).orElse(Principals.NONE.rate()),
        fields.get("node_rate").map(PrincipalsReader::rate).orElse(Principals.NONE.nodeRate()));
  }

  private static boolean hasTwoNames(Map<Door, Caller> shared) {
    Caller submitter = shared.get(Door.tasks);
    Caller reviewer = shared.get(Door.decisions);
    return reviewer != null && (submitter == null || !submitter.name().equals(reviewer.name()));
  }

  private static Map<String, Value> entries(Mapping fields, String key) {
    return fields.get(key).filter(it -> !it.isEmpty()).map(Value::entries).orElse(Map.of());
  }

  private static String node(Value name) {
    if (!RunId.isValid(name.text())) {
      throw name.error(InputError.quote(name.text()) + " cannot name a node; use " + RunId.RULE);
    }
    return name.text();
  }

  private static Principal principal(String key, Value entry) {
    if (!KEY.matcher(key).matches() || key.startsWith(Logins.PREFIX)) {
      throw entry.error(
          InputError.quote(key)
              + " cannot name a principal; use 1 to 63 lower-case letters, digits, '_' and '-', not starting with 'cordon-', and put any other identity in 'name'");
    }
    Mapping fields = entry.mapping("roles", "name", "groups", "shared");
    Set<Principal.Kind> roles =
        fields.list("roles").stream()
            .map(role -> Principal.Kind.valueOf(role.oneOf("producer", "reviewer", "auditor")))
            .collect(toSet());
    if (roles.isEmpty()) {
      throw entry.error(entry.label() + " needs 'roles': producer, reviewer or auditor");
    }
    if (!fields.get("shared").map(Value::bool).orElse(false)) {
      String name = identity(fields.get("name").map(Value::text).orElse(key), entry);
      return new Principal(key, roles, name, groups(fields), Principal.Reach.own);
    }
    if (fields.get("name").isPresent() || fields.get("groups").isPresent()) {
      throw entry.error(
          entry.label()
              + " writes the shared topics, and has their identity; set that under 'tasks' and 'decisions'");
    }
    return new Principal(key, roles, key, List.of(), Principal.Reach.shared);
  }

  private static Caller shared(Door door, Value entry) {
    Mapping fields = entry.mapping("name", "groups");
    String name = identity(fields.require("name").text(), entry);
    return new Caller(name, Set.of(door.role), groups(fields), Optional.empty());
  }

  private static String identity(String name, Value where) {
    if (!Caller.isName(name)) {
      throw where.error(InputError.quote(name) + " cannot be a name; use " + Caller.NAME_RULE);
    }
    if (name.equals(Caller.ADMIN.name()) || TokenOrder.isReserved(name)) {
      throw where.error(
          "'admin' and names that start with 'agent.' or 'cordon.' are Cordon's own; choose another");
    }
    return name;
  }

  private static List<String> groups(Mapping fields) {
    for (Value group : fields.list("groups")) {
      if (!Caller.isName(group.text())) {
        throw group.error(
            InputError.quote(group.text()) + " cannot be a group; use " + Caller.NAME_RULE);
      }
    }
    return fields.list("groups").stream().map(Value::text).distinct().sorted().toList();
  }

  private static Map<String, String> logins(Map<String, Value> given, Set<String> names) {
    Set<String> taken = new HashSet<>(names);
    taken.removeAll(given.keySet());
    Map<String, String> logins = new HashMap<>();
    given.forEach(
        (name, login) -> {
          if (!names.contains(name)) {
            throw login.error(InputError.quote(name) + " is no service, node or principal here");
          }
          if (!taken.add(login(login))) {
            throw login.error(
                InputError.quote(login.text()) + " is another's login; each needs its own");
          }
          logins.put(name, login(login));
        });
    return logins;
  }

  private static String login(Value login) {
    String name = login.text().strip().replaceFirst("^User:", "");
    if (!name.matches("\\P{Cc}{1,500}") || name.equals("*") || name.equals("ANONYMOUS")) {
      throw login.error(login.label() + " must name one Kafka user");
    }
    return name;
  }

  private static OptionalLong rate(Value rate) {
    if (rate.text().equals("none")) {
      return OptionalLong.empty();
    }
    if (rate.size() < LEAST_RATE) {
      throw rate.error(rate.label() + " is bytes a second; write 1k or more, or none");
    }
    return OptionalLong.of(rate.size());
  }
}
