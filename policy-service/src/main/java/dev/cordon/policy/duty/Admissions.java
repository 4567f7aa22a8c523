package dev.cordon.policy.duty;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.policy.binding.Bindings;
import dev.cordon.policy.binding.CloneRules;
import dev.cordon.policy.binding.RepositoryRules;
import dev.cordon.policy.egress.EgressRules;
import dev.cordon.policy.store.BindingStore;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.Validated;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;

/** Holds a task to the hosts and the bindings as they are now. Every door's tasks come by here. */
public record Admissions(BindingStore bindings, ConfigFile config, boolean forTeam, Runs runs) {
  /** The task's stored policy, unless an admin gave it one. It throws if the task is refused. */
  Optional<Bindings.Choice> choose(Run run) throws IOException, InterruptedException {
    RepositoryRules rules = rules();
    rules.requireListedHosts(run.task());
    return Bindings.choose(run.accepted(), run.submitter(), bindings.all(), rules.requireBinding());
  }

  /**
   * What becomes of a clone that is proposed as a run's checkout. A refusal does not fail the run.
   */
  SpecificRecord judge(Run run, CloneProposed clone, EgressRules egress)
      throws IOException, InterruptedException {
    try {
      return CloneRules.admit(run, clone, egress, rules(), bindings.all());
    } catch (RunFailure e) {
      return new CloneRefused(clone.getNumber(), e.toFailure());
    }
  }

  /** A clean room reads what the run that it validates could read, whatever is bound by now. */
  Map<String, Boolean> submodulesOf(Validated validated) throws IOException {
    return runs.find(new RunId(validated.getRun()))
        .orElseThrow(() -> new IOException("run " + validated.getRun() + " has not been read yet"))
        .terms()
        .getWorkspace()
        .getSubmodules();
  }

  private RepositoryRules rules() throws IOException {
    try {
      return RepositoryRules.read(config.section(RepositoryRules.SECTION), forTeam);
    } catch (InputError e) {
      throw new RunFailure("bad_config", String.valueOf(e.getMessage()), e);
    }
  }
}
