package dev.cordon.policy.duty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Duty;
import dev.cordon.platform.log.Proposer;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Run;
import dev.cordon.platform.run.Script;
import dev.cordon.policy.change.Check;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.store.PolicyStore;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ChangeAssessed;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Admits runs, decides their commands and assesses their changes. */
public final class PolicyDuty implements Duty<PolicyDuty.Work> {
  /** No sandbox asks about the programs that commands start, so the text alone must decide. */
  private static final boolean GATED = false;

  /** One thing that is owed. */
  public sealed interface Work {}

  record Admit() implements Work {}

  record Decide(String command) implements Work {}

  record Assess(int round) implements Work {}

  private final Pins pins;
  private final Blobs blobs;

  public PolicyDuty(PolicyStore store, Blobs blobs) {
    this.pins = new Pins(store, blobs);
    this.blobs = blobs;
  }

  @Override
  public List<Work> owed(Run run, Instant now) {
    if (run.hasEnded()) {
      return List.of();
    }
    if (run.admission().isEmpty()) {
      return List.of(new Admit());
    }
    List<Work> work = new ArrayList<>();
    run.commands().open().stream()
        .filter(Command::awaitsDecision)
        .forEach(command -> work.add(new Decide(command.id())));
    if (run.round().change().isPresent() && run.round().assessment().isEmpty()) {
      work.add(new Assess(run.round().number()));
    }
    return work;
  }

  @Override
  public void perform(Run run, Work work, Proposer log) throws IOException, InterruptedException {
    if (work instanceof Decide decide) {
      log.propose(run, decide(run, decide.command()));
    } else if (work instanceof Assess) {
      log.propose(run, assess(run));
    } else {
      log.propose(run, pins.admit(run));
    }
  }

  private ActionDecided decide(Run run, String id) throws IOException {
    Request request = Request.of(run.commands().find(id).orElseThrow().request(), GATED);
    return pins.policyOf(run).commands().decide(request).toEvent(id);
  }

  private ChangeAssessed assess(Run run) throws IOException {
    byte[] names = blobs.read(run.round().change().orElseThrow().getAllPaths());
    List<String> paths = List.of(new String(names, UTF_8).split("\0", -1));
    List<Check> checks =
        Script.checksRun(run).stream()
            .map(check -> new Check(check.request().getText(), check.succeeded(), check.result()))
            .toList();
    return pins.policyOf(run)
        .changes()
        .assess(paths.stream().filter(path -> !path.isEmpty()).toList(), checks);
  }
}
