package dev.cordon.policy.binding;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.policy.egress.EgressRules;
import dev.cordon.schemas.avro.CloneAdmitted;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.NetworkGrant;
import dev.cordon.schemas.avro.PolicyBinding;
import dev.cordon.schemas.avro.RunAdmitted;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.run.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Holds a clone to the hosts and the bindings, as if its run's task had named the repository. */
public final class CloneRules {
  private CloneRules() {}

  /**
   * Admits a clone.
   *
   * @throws RunFailure if a task on that repository would be refused, or get another policy
   */
  public static CloneAdmitted admit(
      Run run,
      CloneProposed clone,
      EgressRules egress,
      RepositoryRules rules,
      Collection<PolicyBinding> all) {
    TaskAccepted accepted = run.accepted();
    Remote proposed = Remote.parse(clone.getRepo());
    if (proposed.isLocal() && !accepted.getByAdmin()) {
      throw new RunFailure("repository_refused", "only an admin can name a path on the node");
    }
    String repo = addressOf(proposed, egress).orElse(proposed.location());
    rules.requireListedHosts(Task.newBuilder(accepted.getTask()).setRepo(repo).build());
    List<PolicyBinding> grounds = new ArrayList<>();
    for (String name : new TreeSet<>(List.of(proposed.location(), repo))) {
      Task task = Task.newBuilder(accepted.getTask()).setRepo(name).build();
      Optional<Bindings.Choice> choice =
          Bindings.choose(
              TaskAccepted.newBuilder(accepted).setTask(task).build(),
              run.submitter(),
              all,
              rules.requireBinding() && name.equals(repo));
      Optional<String> own = run.admission().flatMap(RunAdmitted::getPolicyName);
      if (choice.filter(it -> it.bound() && !own.equals(Optional.of(it.policy()))).isPresent()) {
        throw new RunFailure(
            "policy_refused",
            "the repository is bound to the policy %s, and this run has another"
                .formatted(InputError.quote(choice.get().policy())));
      }
      choice.ifPresent(it -> grounds.addAll(it.grounds()));
    }
    return new CloneAdmitted(clone.getNumber(), repo, grounds.stream().distinct().toList());
  }

  /** Where the sandbox's requests went. Over TLS the name must stay, for its certificate. */
  private static Optional<String> addressOf(Remote remote, EgressRules egress) {
    if (remote.protocol() != Remote.Protocol.HTTP) {
      return Optional.empty();
    }
    NetworkAccess access =
        NetworkAccess.newBuilder().setHost(remote.host()).setPort(remote.port()).build();
    return egress
        .decide("", access, Optional.empty())
        .getGrant()
        .flatMap(NetworkGrant::getConnectTo)
        .map(address -> "http://" + address + "/" + remote.path());
  }
}
