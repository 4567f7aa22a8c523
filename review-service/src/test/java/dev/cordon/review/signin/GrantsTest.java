package dev.cordon.review.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.identity.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrantsTest {
  private static final Grants GRANTS =
      read(
          """
      name_claim: login
      groups_claim: realm.roles
      grants:
        - {domain: Example.com, roles: auditor}
        - {group: /Dev Team, roles: submitter, groups: web}
        - {group: /Dev Team, name: boss@example.com, roles: admin}
      """);

  @Test
  void aPersonHasWhatEveryMatchingGrantGivesAndNoGroupOfTheProviders() {
    Map<String, Object> claims =
        Map.of("login", "Ann@example.com", "realm", Map.of("roles", List.of("/Dev Team", "admin")));

    assertThat(GRANTS.admit(claims))
        .isEqualTo(
            new Caller(
                "ann@example.com",
                Set.of(Role.auditor, Role.submitter),
                List.of("web"),
                Optional.empty()));
    assertThat(
            GRANTS.admit(Map.of("login", "boss@example.com", "realm.roles", "/Dev Team")).admin())
        .isTrue();
    assertThat(GRANTS.admit(Map.of("login", "boss@example.com")).admin()).isFalse();
  }

  @Test
  void nobodyIsLetInByDefault() {
    assertThatThrownBy(
            () -> read("{}").admit(Map.of("email", "a@example.com", "email_verified", true)))
        .hasMessageContaining("no role is granted");
    assertThatThrownBy(() -> read("{}").admit(Map.of("email", "a@example.com")))
        .hasMessageContaining("not verified");
    assertThatThrownBy(() -> GRANTS.admit(Map.of("login", 1))).hasMessageContaining("no claim");
  }

  @ParameterizedTest
  @CsvSource({
    "ann@notexample.com, no role",
    "ann@example.com.test, no role",
    "\u212aim@example.com, cannot be a name",
    "Admin, cannot be a name",
    "agent.x@example.com, cannot be a name",
    "cordon.tasks, cannot be a name"
  })
  void noNamePassesForAnother(String name, String reason) {
    assertThatThrownBy(() -> GRANTS.admit(Map.of("login", name)))
        .isInstanceOf(SignInRefused.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{roles: admin}|whom it is for",
        "{group: a}|must give",
        "{group: a, roles: agent}|cannot be",
        "{grop: a}|group"
      })
  void aGrantThatIsNotClearIsRefused(String grant, String advice) {
    assertThatThrownBy(() -> read("grants: [" + grant + "]"))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource({
    "issuer, http://id.example.com, HTTPS",
    "issuer, https://id.example.com, client-id",
    "client-id, cordon, oidc.issuer"
  })
  void halfASetUpIsRefused(String name, String value, String advice) {
    assertThatThrownBy(
            () -> Client.read(asked -> Optional.of(value).filter(unused -> asked.equals(name)), ""))
        .hasMessageContaining(advice);
  }

  private static Grants read(String section) {
    return Grants.read(Document.parse("config.yaml", section));
  }
}
