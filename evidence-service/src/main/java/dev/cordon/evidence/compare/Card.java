package dev.cordon.evidence.compare;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.PastRun;
import dev.cordon.platform.log.Selection;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TokenUsage;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a comparison needs of one run. It is stored, so a change to it raises the tables' version.
 *
 * @param done whether the work is over, though the review may not be; never for a clean room's run
 * @param tokens none if the agent reported none
 * @param approvals how often a person was asked during the work; reviews of the change are apart
 * @param checks every check that ran to its end on a captured tree
 */
public record Card(
    Selection.Heading heading,
    boolean done,
    long workedMs,
    Optional<Tokens> tokens,
    int approvals,
    int rounds,
    List<Cause> causes,
    List<Trial> checks) {

  /** Tokens that a model read, from its cache too, and wrote. */
  public record Tokens(long input, long output) {}

  /**
   * A check's result.
   *
   * @param conditions a digest of the check's text, the tree, the policy, and the task's set-up
   */
  public record Trial(String conditions, boolean passed, Cause.Pointer event) {}

  public static Card of(PastRun past) throws IOException {
    Run run = past.run();
    Landmarks landmarks = Landmarks.of(past);
    return new Card(
        Selection.Heading.of(run),
        run.accepted().getValidates().isEmpty()
            && (run.hasEnded() || run.round().assessment().isPresent()),
        run.workedAt(run.updatedAt()).toMillis(),
        tokens(run),
        (int)
            run.approvals().all().stream()
                .filter(
                    approval ->
                        approval.request().getKind() != ApprovalKind.change
                            && approval.byRule().isEmpty())
                .count(),
        run.round().number(),
        new Diagnosis(past, landmarks).causes(),
        trials(run, landmarks));
  }

  private static Optional<Tokens> tokens(Run run) {
    TokenUsage used = run.agent().tokens();
    return Optional.of(new Tokens(used.getInput() + used.getCachedInput(), used.getOutput()))
        .filter(tokens -> tokens.input() + tokens.output() > 0);
  }

  private static List<Trial> trials(Run run, Landmarks landmarks) {
    Task task = run.task();
    List<Round> rounds = run.round().history();
    List<Trial> trials = new ArrayList<>();
    for (Command check : run.commands().all()) {
      Optional<ChangeCaptured> capture = rounds.get(check.round() - 1).capture();
      if (check.request().getKind() == CommandKind.check
          && check.state() == CommandState.exited
          && capture.isPresent()) {
        List<Object> conditions =
            List.of(
                check.request().getText(),
                capture.get().getTree(),
                run.admission().orElseThrow().getPolicy().getDigest(),
                task.getSetup(),
                new TreeMap<>(task.getEnv()),
                task.getPath(),
                task.getServices().toString(),
                task.getImage().orElse(""));
        trials.add(
            new Trial(
                Digest.of(Json.bytes(conditions)).hex(),
                check.succeeded(),
                landmarks.endOf(check.id())));
      }
    }
    return trials;
  }
}
