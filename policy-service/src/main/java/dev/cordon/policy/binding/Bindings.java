package dev.cordon.policy.binding;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.RepoName;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.schemas.avro.PolicyBinding;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.TaskReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The bindings as they are for one task's submitter. The nearest repository wins; for one
 * repository, a name wins over a group, and a group over anyone.
 */
public final class Bindings {
  /** A run's admission is one event, which has a limit. */
  private static final int MAX_SUBMODULE_CHARS = 64 * 1024;

  /**
   * A stored policy for a task.
   *
   * @param bound whether a binding chose it
   * @param grounds all the bindings that had a say; they alone give the same choice again
   * @param submodules where submodules may come from, for {@link RepoName#isAllowedBy}
   */
  public record Choice(
      String policy, boolean bound, List<PolicyBinding> grounds, Map<String, Boolean> submodules) {}

  private final TaskAccepted accepted;
  private final String submitter;
  private final boolean required;
  private final Map<String, List<PolicyBinding>> byRepo;

  private Bindings(
      TaskAccepted accepted, String submitter, Collection<PolicyBinding> all, boolean required) {
    this.accepted = accepted;
    this.submitter = submitter;
    this.required = required;
    this.byRepo = all.stream().collect(Collectors.groupingBy(PolicyBinding::getRepo));
  }

  /**
   * The policy that a task gets; none if an admin gave the task its own, which no binding
   * overrules.
   *
   * @throws RunFailure if the task is refused
   */
  public static Optional<Choice> choose(
      TaskAccepted accepted, String submitter, Collection<PolicyBinding> all, boolean required) {
    return accepted.getByAdmin() && accepted.getTask().getPolicy().isPresent()
        ? Optional.empty()
        : Optional.of(new Bindings(accepted, submitter, all, required).choose());
  }

  private Choice choose() {
    Task task = accepted.getTask();
    if (task.getPolicy().filter(wanted -> !(wanted instanceof String)).isPresent()) {
      throw new RunFailure("policy_refused", "only an admin can give a policy inline");
    }
    Optional<String> named = task.getPolicy().map(Object::toString);
    RepoName repo = task.getRepo().map(Remote::parse).map(RepoName::of).orElse(RepoName.NONE);
    List<PolicyBinding> grounds = new ArrayList<>(nearest(repo));
    Optional<String> bound = policyOf(repo, grounds);
    String policy =
        bound
            .or(() -> named)
            .orElse(task.getTemplate().isPresent() ? BuiltIns.SANDBOX : BuiltIns.DEFAULT);
    if (!named.orElse(policy).equals(policy)) {
      throw new RunFailure(
          "policy_refused",
          "%s is bound to the policy %s, and only an admin can name another; leave 'policy' out"
              .formatted(words(repo), InputError.quote(policy)));
    }
    for (TaskReference reference : task.getReferences()) {
      RepoName other = RepoName.of(Remote.parse(reference.getRepo()));
      if (!mayRead(other, policy)) {
        String theirs = policyOf(other, nearest(other)).orElseThrow();
        throw new RunFailure(
            "policy_refused",
            "the reference %s is bound to the policy %s and is not shared, so a run under %s cannot read it"
                .formatted(other, InputError.quote(theirs), InputError.quote(policy)));
      }
      grounds.addAll(nearest(other));
    }
    return new Choice(
        policy, bound.isPresent(), grounds.stream().distinct().toList(), submodules(policy));
  }

  private Optional<String> policyOf(RepoName repo, List<PolicyBinding> nearest) {
    List<String> policies =
        nearest.stream().map(PolicyBinding::getPolicy).distinct().sorted().toList();
    if (policies.size() > 1) {
      throw new RunFailure(
          "ambiguous_binding",
          "the groups of %s bind %s to the policies %s; an admin can bind one to that name"
              .formatted(submitter, words(repo), String.join(" and ", policies)));
    }
    if (policies.isEmpty() && required) {
      throw new RunFailure(
          "no_binding",
          "no policy is bound to %s for %s; an admin can bind one with: cordon policy bind"
              .formatted(words(repo), submitter));
    }
    return policies.stream().findFirst();
  }

  /** Otherwise a loose policy on one repository would be a way to carry off every other. */
  private boolean mayRead(RepoName other, String policy) {
    List<PolicyBinding> nearest = nearest(other);
    return nearest.isEmpty()
        ? !required
        : nearest.stream().allMatch(it -> it.getShared() || it.getPolicy().equals(policy));
  }

  /** Only the names whose answer differs from the one around them. */
  private Map<String, Boolean> submodules(String policy) {
    Map<String, Boolean> answers = new TreeMap<>();
    if (!mayRead(RepoName.ANY, policy)) {
      answers.put(RepoName.ANY.text(), false);
    }
    for (String repo : byRepo.keySet()) {
      List<RepoName> names = new RepoName(repo).outwards();
      boolean allowed = mayRead(names.get(0), policy);
      if (repo.contains("/") && allowed != mayRead(names.get(1), policy)) {
        answers.put(repo, allowed);
      }
    }
    return answers.keySet().stream().mapToInt(String::length).sum() > MAX_SUBMODULE_CHARS
        ? Map.of(RepoName.ANY.text(), false)
        : answers;
  }

  /** More than one only if several of the submitter's groups are bound. */
  private List<PolicyBinding> nearest(RepoName repo) {
    List<Predicate<String>> ranks =
        List.of(
            submitter::equals,
            whom ->
                accepted.getSubmitterGroups().stream()
                    .map(Scope.GROUP::concat)
                    .anyMatch(whom::equals),
            Scope.ANYONE::equals);
    for (RepoName name : repo.outwards()) {
      for (Predicate<String> rank : ranks) {
        List<PolicyBinding> found =
            byRepo.getOrDefault(name.text(), List.of()).stream()
                .filter(it -> rank.test(it.getSubmitter()))
                .toList();
        if (!found.isEmpty()) {
          return found;
        }
      }
    }
    return List.of();
  }

  private static String words(RepoName repo) {
    return repo.equals(RepoName.NONE) ? "a task with no repository" : repo.text();
  }
}
