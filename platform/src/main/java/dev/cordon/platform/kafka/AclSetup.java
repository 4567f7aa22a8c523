package dev.cordon.platform.kafka;

import static dev.cordon.platform.kafka.Admins.await;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.cordon.platform.door.Grant;
import dev.cordon.platform.door.Grants;
import dev.cordon.platform.door.Logins;
import dev.cordon.platform.door.Principals;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** Plans the ACLs on Cordon's topics and consumer groups to be exactly those of {@link Grants}. */
final class AclSetup {
  private static final String USER = "User:";
  private static final String TOPICS = "cordon.";
  private static final int TRIES = 200;

  private final Admin admin;
  private final SetupPlan plan;

  AclSetup(Admin admin, SetupPlan plan) {
    this.admin = admin;
    this.plan = plan;
  }

  /** Returns the logins that Cordon gave rights before, and gives none now. */
  Set<String> plan(Principals principals) throws IOException {
    Set<AclBinding> wanted =
        Grants.of(principals).stream()
            .map(grant -> binding(grant, principals.login(grant.login())))
            .collect(toCollection(LinkedHashSet::new));
    Set<AclBinding> found = existing();
    List<AclBinding> added = wanted.stream().filter(acl -> !found.contains(acl)).toList();
    List<AclBinding> foreign =
        found.stream()
            .filter(acl -> !wanted.contains(acl) && !principals.keep().contains(login(acl)))
            .toList();
    List<AclBinding> removed = foreign.stream().filter(AclSetup::isOurs).toList();
    foreign.stream()
        .filter(acl -> !isOurs(acl) && reachesOurTopics(acl))
        .forEach(acl -> plan.warn("another ACL reaches Cordon's topics too: " + describe(acl)));

    plan.add(
        added.stream().map(acl -> "add ACL: " + describe(acl)).toList(),
        () -> {
          await(admin.createAcls(added).all());
          awaitInForce(now -> now.containsAll(added));
        });
    plan.add(
        removed.stream().map(acl -> "remove ACL: " + describe(acl)).sorted().toList(),
        () -> {
          await(admin.deleteAcls(removed.stream().map(AclBinding::toFilter).toList()).all());
          awaitInForce(now -> Collections.disjoint(now, removed));
        });
    Set<String> staying = wanted.stream().map(AclSetup::login).collect(toSet());
    return removed.stream()
        .filter(acl -> acl.pattern().resourceType() == ResourceType.GROUP)
        .map(AclSetup::login)
        .filter(login -> !staying.contains(login))
        .collect(toSet());
  }

  private Set<AclBinding> existing() throws IOException {
    try {
      return new HashSet<>(await(admin.describeAcls(AclBindingFilter.ANY).values()));
    } catch (IOException e) {
      if (e.getCause() instanceof SecurityDisabledException) {
        throw new IOException(
            "this Kafka has no authorizer, so anyone could write a decision; set authorizer.class.name on it, or give --no-acls if something else guards the topics",
            e);
      }
      throw e;
    }
  }

  /** The controller answers before the brokers have heard. */
  private void awaitInForce(Predicate<Set<AclBinding>> done) throws IOException {
    for (int tries = 1; !done.test(existing()); tries++) {
      if (tries == TRIES) {
        throw new IOException("Kafka took the ACLs, and its brokers do not show them");
      }
      Admins.pause();
    }
  }

  /** An operator's own denial on a topic stays, since it gives nothing. */
  private static boolean isOurs(AclBinding acl) {
    ResourcePattern on = acl.pattern();
    return on.resourceType() == ResourceType.GROUP
        ? on.name().startsWith(Logins.PREFIX)
        : on.resourceType() == ResourceType.TOPIC && on.name().startsWith(TOPICS) && allows(acl);
  }

  private static boolean reachesOurTopics(AclBinding acl) {
    ResourcePattern on = acl.pattern();
    return on.resourceType() == ResourceType.TOPIC
        && allows(acl)
        && (on.patternType() == PatternType.PREFIXED
            ? TOPICS.startsWith(on.name())
            : on.name().equals(ResourcePattern.WILDCARD_RESOURCE));
  }

  private static boolean allows(AclBinding acl) {
    return acl.entry().permissionType() == AclPermissionType.ALLOW;
  }

  private static String login(AclBinding acl) {
    return acl.entry().principal().replaceFirst("^" + USER, "");
  }

  private static AclBinding binding(Grant grant, String login) {
    AclOperation operation =
        switch (grant.right()) {
          case read, useGroups -> AclOperation.READ;
          case write -> AclOperation.WRITE;
          case describe -> AclOperation.DESCRIBE;
          case readSettings -> AclOperation.DESCRIBE_CONFIGS;
          case cut -> AclOperation.DELETE;
          case avoidGroups -> AclOperation.ALL;
        };
    AclPermissionType permission =
        grant.right() == Grant.Right.avoidGroups ? AclPermissionType.DENY : AclPermissionType.ALLOW;
    return new AclBinding(
        pattern(grant), new AccessControlEntry(USER + login, "*", operation, permission));
  }

  private static ResourcePattern pattern(Grant grant) {
    ResourceType type = grant.right().isOnGroups() ? ResourceType.GROUP : ResourceType.TOPIC;
    return grant.name().isEmpty()
        ? new ResourcePattern(type, ResourcePattern.WILDCARD_RESOURCE, PatternType.LITERAL)
        : new ResourcePattern(
            type, grant.name(), grant.isPrefix() ? PatternType.PREFIXED : PatternType.LITERAL);
  }

  private static String describe(AclBinding acl) {
    ResourcePattern on = acl.pattern();
    return "%s %s %s on %s %s%s"
        .formatted(
            word(acl.entry().permissionType()),
            acl.entry().principal(),
            word(acl.entry().operation()),
            word(on.resourceType()),
            on.name(),
            on.patternType() == PatternType.PREFIXED ? "*" : "");
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
