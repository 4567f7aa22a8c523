package dev.cordon.policy.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.network.Scopes;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.BrokeredSecret;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.NetworkGrant;
import dev.cordon.schemas.avro.PackageFile;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EgressRulesTest {
  private static final String POLICY =
      """
      network:
        classifications: {public: "https://git.test/open/*", secret: "https://git.test/open/vault"}
        allow:
          - docs.example.com
          - "*.cdn.example.com"
          - preset:npm
          - "[::1]:8080"
          - {host: api.example.com, purpose: api, methods: [get, POST], paths: [/v1/**]}
          - {host: db.example.com, port: 5432, listen: 15432, private: true}
          - {host: staging.test, connect_to: "127.0.0.1:8081"}
          - {host: paste.example.com, classifications: [public]}
        require_approval: ["*.example.org", {host: staging.test, methods: [DELETE]}]
        deny: [bad.cdn.example.com, {host: api.example.com, paths: [/v1/admin/**]}]
      packages:
        managers: [npm, pip, apt]
        lockfile: required
        install_scripts: require_approval
        trusted_scripts: [esbuild]
        deny: [left-pad, "pip:Evil_*", "@acme/ui@1.*"]
        min_release_age: 3d
        registries: [{manager: npm, url: "https://npm.corp.test/x", scope: "@acme", secret: NPM, auth: basic}]
      secrets:
        expose: [FIXTURE, CLOUD_KEY, {name: PACKAGE, commands: [npm ci]}]
        broker: [{name: API, host: API.example.com}, {name: CLOUD_ADMIN, host: docs.example.com}]
        deny: [CLOUD_*]
      """;
  private static final EgressRules RULES = PolicyReader.read("p", POLICY).egress();

  private static ActionDecided decide(
      EgressRules rules, String host, int port, String method, String path, String repo) {
    List<String> registries = host.equals("npm.test") ? List.of("npm") : List.of();
    return rules.decide(
        "a",
        new NetworkAccess(host, port, port == 5432, registries, method, path, null),
        Optional.ofNullable(repo));
  }

  @ParameterizedTest
  @CsvSource({
    "docs.example.com,443,,,allow,false",
    "docs.example.com,22,,,deny,",
    "docs.example.com.evil.test,443,,,deny,",
    "a.b.cdn.example.com,443,,,allow,false",
    "cdn.example.com,443,,,deny,",
    "bad.cdn.example.com,443,,,deny,",
    "www.example.org,443,,,ask,false",
    "api.example.com,443,,,allow,true",
    "api.example.com,443,GET,/v1/a/b,allow,true",
    "api.example.com,443,PUT,/v1/a,deny,",
    "api.example.com,443,GET,/v2,deny,",
    "api.example.com,443,GET,/v1/ADMIN/,deny,",
    "staging.test,443,DELETE,/a,ask,true",
    "npm.test,443,GET,/a,allow,true",
    "npm.test,443,POST,/-/npm/v1/security/advisories/bulk,allow,true",
    "npm.test,443,PUT,/a,deny,",
    "db.example.com,5432,,,allow,false",
    "db.example.com,443,,,deny,"
  })
  void theStrictestRuleDecidesAndTlsIsOpenedOnlyWhereNeeded(
      String host, int port, String method, String path, Decision decision, Boolean opened) {
    ActionDecided decided = decide(RULES, host, port, method, path, null);
    assertThat(decided.getDecision()).isEqualTo(decision);
    assertThat(decided.getGrant().map(NetworkGrant::getOpened))
        .isEqualTo(Optional.ofNullable(opened));
  }

  @Test
  void aGrantStopsAtStricterRulesAndKnowsWhereItsHostIs() {
    NetworkGrant grant =
        decide(RULES, "api.example.com", 443, "GET", "/v1/a", null).getGrant().orElseThrow();
    assertThat(Scopes.covers(grant, "POST", "/v1/b")).isTrue();
    assertThat(Scopes.covers(grant, "GET", "/v1/admin/users")).isFalse();
    assertThat(
            decide(RULES, "staging.test", 443, "DELETE", "/", null)
                .getGrant()
                .orElseThrow()
                .getConnectTo())
        .contains("127.0.0.1:8081");
  }

  @ParameterizedTest
  @CsvSource({
    "https://git.test/open/shop.git,allow",
    "git@git.test:open/shop.git,allow",
    "https://git.test/open/vault,deny",
    "https://git.test/open/vault?x,deny",
    "https://git.test/open/vault.git.git,deny",
    "https://git.test/open/vault;x,deny",
    "https://git.test/open/%76ault,deny",
    "https://git.test/closed/a,deny",
    "https://git.test/open/..,deny",
    ",deny"
  })
  void aClassifiedRuleIsOnlyForItsRepositories(String repo, Decision decision) {
    assertThat(decide(RULES, "paste.example.com", 443, null, null, repo).getDecision())
        .isEqualTo(decision);
  }

  @ParameterizedTest
  @CsvSource({
    "npm,a,1.0.0,true,9,,allow,packages",
    "cargo,a,1.0.0,true,9,,deny,packages.managers",
    "npm,Left-Pad,1.0.0,true,9,,deny,packages.deny",
    "pip,evil.thing,1,true,9,,deny,packages.deny",
    "npm,evil-thing,1,true,9,,allow,packages",
    "npm,@acme/ui,1.2.0,true,9,,deny,packages.deny",
    "npm,@acme/ui,2.0.0,true,9,,allow,packages",
    "npm,a,1.0.0,true,2,,deny,packages.min_release_age",
    "npm,a,1.0.0,false,9,install,deny,packages.lockfile",
    "npm,a,1.0.0,true,9,install,ask,packages.install_scripts",
    "npm,esbuild,1.0.0,true,9,install,allow,packages",
    "apt,jq,1.6,true,9,,ask,packages.system"
  })
  void packagesMeetTheirLimits(
      String manager,
      String name,
      String version,
      boolean locked,
      int days,
      String script,
      Decision decision,
      String rule) {
    PackageFile file =
        new PackageFile(
            manager,
            name,
            version,
            locked,
            Duration.ofDays(days).toMillis(),
            Stream.ofNullable(script).toList());
    ActionDecided decided =
        RULES.decide(
            "a",
            new NetworkAccess("r.test", 443, false, List.of(manager), "GET", "/", file),
            Optional.empty());
    assertThat(List.of(decided.getDecision(), decided.getRule())).containsExactly(decision, rule);
  }

  @ParameterizedTest
  @CsvSource({
    "npm ci,true",
    "cd web && npm ci --silent,true",
    "npm test,false",
    "npm ci; env,false",
    "npm ci $PACKAGE,false",
    "./npm ci,false",
    "true,false",
    "PATH=. npm ci,false"
  })
  void aCommandsSecretGoesOnlyToThatCommand(String text, boolean granted) {
    assertThat(RULES.secrets().grantedTo(Request.of(text)))
        .isEqualTo(granted ? List.of("PACKAGE") : List.of());
  }

  @Test
  void denyBeatsEveryGrantOfASecret() {
    assertThat(RULES.terms().getExposed()).containsExactly("FIXTURE");
    assertThat(RULES.terms().getBrokered())
        .containsExactly(new BrokeredSecret("API", "api.example.com"));
  }

  @Test
  void theExpandedPolicyReadsBackAsTheSame() {
    Policy policy = PolicyReader.read("p", POLICY);
    Policy again = PolicyReader.read("p", policy.expanded());
    assertThat(again.expanded()).isEqualTo(policy.expanded());
    assertThat(again.egress().network()).isEqualTo(RULES.network());
    assertThat(again.egress().packages()).isEqualTo(RULES.packages());
    assertThat(again.terms()).isEqualTo(policy.terms());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "network: {allow: 'https://a.test/x'}|no scheme or path",
        "network: {allow: '0x7f.1'}|usual form",
        "network: {allow: 'preset:nmp'}|npm",
        "network: {allow: [{host: a.test, listen: 2222}]}|give 'port'",
        "network: {allow: [{host: a.test, port: 1, listen: 3128}]}|the proxy",
        "network: {allow: [{host: a.test, classifications: open}]}|does not say",
        "network: {classifications: {open: acme/shop}}|by URL",
        "network: {classifications: {open: ''}}|by URL",
        "network: {allow: [{host: 'a.test:81', port: 82}]}|has a port already",
        "packages: {registries: [{manager: npm, url: 'https://u:p@a.test'}]}|no login",
        "secrets: {expose: A, broker: [{name: A, host: a.test}]}|both exposed and brokered"
      })
  void aRuleThatCannotWorkIsRefused(String policy, String words) {
    assertThatThrownBy(() -> PolicyReader.read("p", policy))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource({
    "https://*.Git.test/open/**,*.git.test/open/**",
    "git@git.test:open/*.git,git.test/open/*",
    "**/vault,**/vault",
    "**,**",
    "/srv/git/*,/srv/git/*"
  })
  void aClassificationsPatternKeepsItsStars(String written, String read) {
    assertThat(NetworkRules.repoPattern(written)).contains(read);
  }
}
