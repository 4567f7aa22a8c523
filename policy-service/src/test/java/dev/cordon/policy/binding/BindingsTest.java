package dev.cordon.policy.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.remote.RepoName;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.PolicyBinding;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BindingsTest {
  private static final Map<String, List<String>> GROUPS =
      Map.of("wes", List.of("web"), "lee", List.of("web", "ops"), "ann", List.of("web", "ops"));

  private static final List<PolicyBinding> BOUND =
      List.of(
          bind("git.test/acme/*", "*", "loose"),
          bind("https://git.test/acme/shop.git", "*", "strict"),
          bind("git.test/acme/shop", "group:web", "web"),
          bind("git.test/acme/shop", "group:ops", "ops"),
          bind("git@git.test:acme/shop", "ann", "anns"),
          PolicyBinding.newBuilder(bind("git.test/acme/spec", "*", "docs")).setShared(true).build(),
          bind("none", "ann", "empty"),
          bind("*", "intern", "tight"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bob|repo: https://git.test/acme/shop|strict",
        "bob|repo: https://git.test/acme/shop, policy: strict|strict",
        "bob|repo: https://git.test/acme/shop, policy: loose|policy_refused",
        "bob|repo: https://git.test/acme/shop, policy: {commands: {}}|policy_refused",
        "bob|repo: https://git.test/acme/shopping|loose",
        "wes|repo: https://git.test/acme/shop|web",
        "ann|repo: https://git.test/acme/shop|anns",
        "lee|repo: https://git.test/acme/shop, policy: web|ambiguous_binding",
        "intern|repo: https://git.test/acme/shop|strict",
        "intern|repo: https://git.test/other|tight",
        "bob|repo: https://git.test/other, policy: strict|no_binding",
        "root|repo: https://git.test/other|no_binding",
        "root|repo: https://git.test/acme/shop|strict",
        "root|repo: https://git.test/acme/shop, policy: loose|its own",
        "bob|policy: loose|no_binding",
        "ann|id: a|empty",
        "intern|id: a|tight",
        "bob|repo: https://git.test/acme/a/%252e%252e/shop|unknown_repository",
        "bob|repo: https://git.test/acme/a, references: {repo: https://git.test/acme/b, at: /workspace/r}|loose",
        "bob|repo: https://git.test/acme/a, references: {repo: https://git.test/acme/spec, at: /workspace/r}|loose",
        "bob|repo: https://git.test/acme/a, references: {repo: https://git.test/acme/shop, at: /workspace/r}|policy_refused",
        "ann|references: {repo: https://git.test/acme/shop, at: /workspace/r}|policy_refused",
        "bob|repo: https://git.test/acme/a, references: {repo: https://git.test/other, at: /workspace/r}|no_binding"
      })
  void theNearestBindingDecides(String submitter, String task, String outcome) {
    assertThat(outcome(submitter, task(task), BOUND, true)).isEqualTo(outcome);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTPS://GIT.TEST/ACME/Shop.GIT",
        "https://git.test:443/acme/shop/",
        "http://git.test:8080/acme/shop",
        "https://git.test./acme/shop.git/",
        "https://me@git.test/acme/shop?x=1#y",
        "ssh://git@git.test:2222/acme/shop.git",
        "git@git.test:acme/shop.git",
        "git.test:/acme/shop",
        "git@git.test:~/acme/shop",
        "https://git.test//acme/./shop/.",
        "https://git.test/acme/%73hop",
        "https://git.test/acme%2Fshop%2egit",
        "https://git.test/acme/%2573hop",
        "https://git.test/acme/shop/.git",
        "https://git.test/acme/shop.git.git",
        "https://git.test/acme\\shop",
        "https://git.test/acme;a=b/shop;c",
        "https://git.test/acme/shop%20",
        "https://git.test/acme/shop.git/more",
        "https://git.test/acme/%EF%BD%93hop"
      })
  void noSpellingEscapesABinding(String url) {
    assertThat(outcome("bob", Task.newBuilder().setRepo(url).build(), BOUND, true))
        .isEqualTo("strict");
  }

  @Test
  void whereNoBindingIsRequiredOnlyWhatIsBoundIsHeld() {
    assertThat(outcome("bob", task("repo: https://git.test/other"), BOUND, false))
        .isEqualTo("default");
    assertThat(outcome("bob", task("policy: mine"), BOUND, false)).isEqualTo("mine");
    assertThat(
            outcome(
                "bob",
                task("references: {repo: https://git.test/acme/shop, at: /workspace/r}"),
                BOUND,
                false))
        .isEqualTo("policy_refused");
  }

  @Test
  void theRecordedGroundsGiveTheSameChoiceAgain() {
    Task task =
        task(
            "repo: https://git.test/acme/shop, references: {repo: https://git.test/acme/spec, at: /workspace/r}");
    List<PolicyBinding> grounds = choose("wes", task, BOUND, true).orElseThrow().grounds();

    assertThat(grounds).hasSize(2);
    assertThat(outcome("wes", task, grounds, true)).isEqualTo("web");
  }

  @ParameterizedTest
  @CsvSource({
    "git.test/acme/b, true, true",
    "git.test/acme/spec, true, true",
    "git.test/acme/shop, false, false",
    "git.test/other, false, true"
  })
  void aSubmoduleIsHeldAsAReferenceIs(String repo, boolean whereRequired, boolean elsewhere) {
    Task task = task("repo: https://git.test/acme/a");
    RepoName name = new RepoName(repo);

    assertThat(name.isAllowedBy(choose("bob", task, BOUND, true).orElseThrow().submodules()))
        .isEqualTo(whereRequired);
    assertThat(name.isAllowedBy(choose("bob", task, BOUND, false).orElseThrow().submodules()))
        .isEqualTo(elsewhere);
  }

  @ParameterizedTest
  @CsvSource({
    "git.test, git.test/",
    "Git.test:8443/Acme/**, git.test/acme",
    "/srv/a/../b/.git, /srv/b",
    "git.test/a*, ",
    "acme/shop, ",
    "https://forge/shop, forge/shop",
    "git.test/a/../b, ",
    "ftp://git.test/a, "
  })
  void aScopeIsReadOrRefused(String written, String name) {
    assertThat(RepoName.tryParse(written).map(RepoName::text)).isEqualTo(Optional.ofNullable(name));
  }

  @ParameterizedTest
  @CsvSource({
    "https://GIT.test./a, true",
    "git@git.test:a, true",
    "http://other.test:81/a, true",
    "/srv/a, true",
    "http://git.test/a, false",
    "https://git.test:8443/a, false",
    "https://other.test/a, false",
    "https://git.test.evil.test/a, false",
    "ssh://git.test@evil.test/a, false"
  })
  void urlsAreHeldToTheListedHosts(String url, boolean allowed) {
    RepositoryRules rules = rules("hosts: [Git.test, 'other.test:81']", false);
    for (Task task :
        List.of(
            task("repo: '" + url + "'"),
            task("references: {at: /workspace/r, repo: '" + url + "'}"))) {
      if (allowed) {
        rules.requireListedHosts(task);
      } else {
        assertThatThrownBy(() -> rules.requireListedHosts(task))
            .hasMessageContaining("repositories.hosts");
      }
    }
  }

  @Test
  void separateServicesRefuseWhatIsNotListed() {
    assertThat(rules("{}", true)).isEqualTo(new RepositoryRules(Optional.of(List.of()), true));
    assertThat(rules("{}", false)).isEqualTo(new RepositoryRules(Optional.empty(), false));
    assertThatThrownBy(() -> rules("require_binding: false", true)).isInstanceOf(InputError.class);
    assertThatThrownBy(() -> rules("hosts: https://git.test", true))
        .hasMessageContaining("is not a host");
  }

  private static String outcome(
      String submitter, Task task, List<PolicyBinding> all, boolean required) {
    try {
      return choose(submitter, task, all, required).map(Bindings.Choice::policy).orElse("its own");
    } catch (RunFailure refused) {
      return refused.name();
    }
  }

  private static Optional<Bindings.Choice> choose(
      String submitter, Task task, List<PolicyBinding> all, boolean required) {
    TaskAccepted accepted =
        TaskAccepted.newBuilder()
            .setTask(task)
            .setTaskDigest("")
            .setByAdmin(submitter.equals("root"))
            .setSubmitterGroups(GROUPS.getOrDefault(submitter, List.of()))
            .build();
    return Bindings.choose(accepted, submitter, all, required);
  }

  private static Task task(String fields) {
    return TaskReader.read(Document.parse("task", "{commands: a, " + fields + "}"));
  }

  private static RepositoryRules rules(String section, boolean forTeam) {
    return RepositoryRules.read(Document.parse("config.yaml", section), forTeam);
  }

  private static PolicyBinding bind(String repo, String submitter, String policy) {
    return new PolicyBinding(
        RepoName.tryParse(repo).orElseThrow().text(),
        submitter,
        policy,
        false,
        "admin",
        Instant.EPOCH);
  }
}
