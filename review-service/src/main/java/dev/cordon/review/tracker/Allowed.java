package dev.cordon.review.tracker;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.review.forge.Role;
import dev.cordon.review.webhook.Dialect;
import dev.cordon.review.webhook.Heard.Person;
import java.util.List;
import java.util.Optional;

/** Who may ask: the users named, those with a role on a forge, and those in Jira's groups. */
record Allowed(List<String> users, Optional<Role> role, List<String> groups) {
  static final Allowed WRITERS = new Allowed(List.of(), Optional.of(Role.WRITE), List.of());

  static Allowed read(Dialect dialect, Value value) {
    boolean jira = dialect == Dialect.jira;
    Mapping entry = value.mapping("users", jira ? "groups" : "role");
    Allowed allowed =
        new Allowed(
            entry.list("users").stream().map(Value::text).toList(),
            jira ? Optional.empty() : entry.get("role").map(Allowed::role),
            jira ? entry.list("groups").stream().map(Value::text).toList() : List.of());
    if (allowed.users.isEmpty() && allowed.role.isEmpty() && allowed.groups.isEmpty()) {
      throw value.error(value.label() + " allows nobody; name 'users'");
    }
    return allowed;
  }

  boolean names(Person person) {
    return users.stream().anyMatch(person.name()::equalsIgnoreCase);
  }

  private static Role role(Value name) {
    return Role.named(
            name.oneOf(
                "triage",
                "write",
                "maintain",
                "admin",
                "reporter",
                "developer",
                "maintainer",
                "owner"))
        .orElseThrow();
  }
}
