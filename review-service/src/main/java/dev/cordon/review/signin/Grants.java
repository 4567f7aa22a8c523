package dev.cordon.review.signin;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Role;
import dev.cordon.platform.identity.TokenOrder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sign_in} section of {@code config.yaml}: who a provider's claims make someone. A
 * person has what all the grants that match give, and with no role is not let in.
 *
 * @param tokenLifetime how long after a sign-in a token that was made in it still works
 */
public record Grants(
    String nameClaim, String groupsClaim, Duration tokenLifetime, List<Grant> grants) {
  public static final String SECTION = "sign_in";
  private static final String EMAIL = "email";

  /** Roles and groups for those who meet each condition that it has. */
  public record Grant(
      Optional<String> name,
      Optional<String> domain,
      Optional<String> group,
      List<Role> roles,
      List<String> groups) {
    boolean matches(String person, List<?> providerGroups) {
      return name.map(person::equals).orElse(true)
          && domain.map(it -> person.endsWith("@" + it)).orElse(true)
          && group.map(providerGroups::contains).orElse(true);
    }
  }

  public static Grants read(Value section) {
    Mapping fields = section.mapping("name_claim", "groups_claim", "token_lifetime", "grants");
    return new Grants(
        fields.get("name_claim").map(Value::text).orElse(EMAIL),
        fields.get("groups_claim").map(Value::text).orElse("groups"),
        fields.get("token_lifetime").map(Value::duration).orElse(Duration.ofDays(7)),
        fields.list("grants").stream().map(Grants::grant).toList());
  }

  /** Who the holder of these claims is. */
  public Caller admit(Map<String, ?> claims) {
    String name = nameIn(claims);
    Object claimed = claim(claims, groupsClaim);
    List<?> providerGroups =
        claimed instanceof List<?> list ? list : Stream.ofNullable(claimed).toList();
    List<Grant> held = grants.stream().filter(it -> it.matches(name, providerGroups)).toList();
    Set<Role> roles = held.stream().flatMap(it -> it.roles().stream()).collect(Collectors.toSet());
    if (roles.isEmpty()) {
      throw new SignInRefused("no role is granted to " + name + "; ask an admin for one");
    }
    List<String> groups =
        held.stream().flatMap(it -> it.groups().stream()).distinct().sorted().toList();
    return new Caller(name, roles, groups, Optional.empty());
  }

  private String nameIn(Map<String, ?> claims) {
    if (!(claim(claims, nameClaim) instanceof String given)) {
      throw new SignInRefused("the provider sent no claim " + InputError.quote(nameClaim));
    }
    if (nameClaim.equals(EMAIL) && !String.valueOf(claims.get("email_verified")).equals("true")) {
      throw new SignInRefused("the provider has not verified the email address");
    }
    // Some letters outside ASCII have an ASCII lower case, and would pass for another's name.
    String name = given.matches("[!-~]*") ? given.toLowerCase(Locale.ROOT) : "";
    if (!Caller.isName(name) || TokenOrder.isReserved(name) || name.equals(Caller.ADMIN.name())) {
      throw new SignInRefused(InputError.quote(given) + " cannot be a name in Cordon");
    }
    return name;
  }

  /** A claim by its whole name, or else by a path such as {@code realm_access.roles}. */
  private static @Nullable Object claim(Map<?, ?> claims, String name) {
    int dot = name.indexOf('.');
    return !claims.containsKey(name)
            && dot > 0
            && claims.get(name.substring(0, dot)) instanceof Map<?, ?> inner
        ? claim(inner, name.substring(dot + 1))
        : claims.get(name);
  }

  private static Grant grant(Value value) {
    Mapping fields = value.mapping("name", "domain", "group", "roles", "groups");
    if (Stream.of("name", "domain", "group").map(fields::get).allMatch(Optional::isEmpty)) {
      throw value.error("a grant must say whom it is for: add 'group', 'domain' or 'name'");
    }
    if (fields.list("roles").isEmpty() && fields.list("groups").isEmpty()) {
      throw value.error("a grant must give 'roles' or 'groups'");
    }
    return new Grant(
        fields.get("name").map(Grants::lowerCase),
        fields.get("domain").map(Grants::lowerCase).map(it -> it.replaceFirst("^@", "")),
        fields.get("group").map(Value::text),
        fields.list("roles").stream()
            .map(role -> Role.valueOf(role.oneOf("admin", "submitter", "reviewer", "auditor")))
            .toList(),
        fields.list("groups").stream().map(TokenOrder::name).toList());
  }

  private static String lowerCase(Value value) {
    return value.text().strip().toLowerCase(Locale.ROOT);
  }
}
