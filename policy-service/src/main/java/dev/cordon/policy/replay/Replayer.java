package dev.cordon.policy.replay;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.DamagedBlob;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.log.PastRun;
import dev.cordon.policy.change.Assessor;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.duty.Decider;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.replay.Subjects.Kind;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Fold;
import dev.cordon.schemas.run.Outcome;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Decides all that one run did again, by the code that decided it at first. What followed a
 * decision is taken as it happened: a command that is newly denied still has its programs decided.
 */
public final class Replayer {
  private final Policy draft;
  private final PastRun past;
  private final Blobs blobs;
  private final Tally tally;
  private Optional<Run> folded = Optional.empty();

  private Replayer(Policy draft, PastRun past, Blobs blobs) {
    this.draft = draft;
    this.past = past;
    this.blobs = blobs;
    tally = new Tally(past.run().id());
  }

  public static Tally replay(Policy draft, PastRun past, Blobs blobs) throws IOException {
    Replayer replayer = new Replayer(draft, past, blobs);
    if (past.run().admission().isPresent()) {
      replayer.commands();
      new NetworkReplay(draft, past, replayer.tally).replay();
      replayer.changes();
    }
    return replayer.tally;
  }

  private void commands() throws IOException {
    Run run = past.run();
    Map<String, Request> asked = new HashMap<>();
    for (Action action : run.actions().all()) {
      if (action.decision().isEmpty() || action.subject() instanceof NetworkAccess) {
        continue;
      }
      ActionDecided was = action.decision().get();
      ActionDecided now =
          action.subject() instanceof Program program
              ? Decider.decide(draft, program, action.command().map(asked::get))
                  .toEvent(action.id())
              : Decider.decide(draft, run, action);
      tally.decided(action.id(), action.subject(), was.getDecision(), now);
      if (action.subject() instanceof CommandRequested command) {
        secrets(command, was, now);
        if (now.getDecision() == Decision.ask) {
          asked.put(
              action.id(), Request.of(command)); // Its programs start only once it is approved.
        }
      }
    }
    unheldPrograms(asked);
  }

  /** A program that the run's own policy did not watch started with no decision. */
  private void unheldPrograms(Map<String, Request> asked) throws IOException {
    Set<String> before = Set.copyOf(past.run().terms().getSandbox().getWatchedPrograms());
    Set<String> watched = draft.commands().watchedPrograms();
    if (before.containsAll(watched)) {
      return;
    }
    past.forEachTrace(
        trace -> {
          for (Program program : trace.getPrograms()) {
            if (isWatched(program, watched) && !isWatched(program, before)) {
              unheld(
                  trace.getCommand(), program, Optional.ofNullable(asked.get(trace.getCommand())));
            }
          }
        });
    for (Command command : past.run().commands().all()) {
      boolean cut = command.outputs().stream().anyMatch(part -> part.getUntraced() > 0);
      if (command.start().isPresent()
          && (cut || command.wasLost() || !command.request().getGated())) {
        tally.unsure(
            Subjects.words(command.request()),
            "Not all the programs that it started were recorded.");
      }
    }
  }

  /** A trace keeps less of a long command line than the gate would have asked about. */
  private void unheld(String command, Program program, Optional<Request> approved) {
    Program shown = Program.newBuilder(program).setTruncated(false).build();
    ActionDecided now = Decider.decide(draft, shown, approved).toEvent(command);
    tally.decided(command, program, Decision.allow, now);
    if (program.getTruncated() && now.getDecision() != Decision.deny) {
      tally.unsure(Subjects.words(program), "Only its first words were recorded.");
    }
  }

  private static boolean isWatched(Program program, Set<String> names) {
    return Stream.of(program.getPath(), program.getFile())
        .anyMatch(path -> names.contains(path.substring(path.lastIndexOf('/') + 1)));
  }

  private void secrets(CommandRequested command, ActionDecided was, ActionDecided now) {
    if (was.getDecision() == Decision.deny || now.getDecision() == Decision.deny) {
      return;
    }
    Set<String> before = new TreeSet<>(was.getSecrets());
    before.addAll(past.run().terms().getEgress().getExposed());
    Set<String> after = new TreeSet<>(now.getSecrets());
    after.addAll(draft.egress().secrets().exposed());
    Stream.concat(before.stream(), after.stream())
        .distinct()
        .forEach(
            name ->
                tally.decided(
                    Kind.secret,
                    command.getCommand(),
                    name,
                    before.contains(name) ? Decision.allow : Decision.deny,
                    after.contains(name) ? Decision.allow : Decision.deny,
                    "secrets.expose",
                    "The command %s %s the secret."
                        .formatted(
                            InputError.quote(command.getText()),
                            after.contains(name) ? "would get" : "would not get")));
  }

  /** Each change is assessed on the run as it stood when it was first assessed. */
  private void changes() throws IOException {
    if (past.run().round().history().stream().allMatch(round -> round.assessment().isEmpty())) {
      return;
    }
    past.forEachEvent(
        event -> {
          if (event.getBody() instanceof ChangeAssessed was) {
            change(folded.orElseThrow(), was);
          }
          if (Fold.apply(folded, event) instanceof Outcome.Accepted accepted) {
            folded = Optional.of(accepted.run());
          }
        });
  }

  private void change(Run then, ChangeAssessed was) throws IOException {
    int round = then.round().number();
    int files = then.round().change().orElseThrow().getFiles();
    String words =
        "the change of round %d, to %d file%s".formatted(round, files, files == 1 ? "" : "s");
    ChangeAssessed now;
    try {
      now = Assessor.assess(draft.changes(), draft.egress(), then, blobs);
    } catch (NoSuchFileException | DamagedBlob e) {
      tally.unsure(words, "Its patch is no longer stored.");
      return;
    }
    String id = "change." + round;
    String reason =
        now.getRefusal()
            .orElse(String.join(" ", now.getFindings().stream().map(Finding::getMessage).toList()));
    tally.decided(Kind.change, id, words, decisionOf(was), decisionOf(now), "review", reason);
    if (decisionOf(was) == Decision.ask && decisionOf(now) == Decision.ask) {
      tally.decided(Kind.risk, id, words, was.getRisk(), now.getRisk(), "review", reason);
      tally.decided(
          Kind.approvals,
          id,
          words,
          was.getApprovalsNeeded(),
          now.getApprovalsNeeded(),
          "review",
          reason);
    }
  }

  private static Decision decisionOf(ChangeAssessed assessed) {
    if (assessed.getRefusal().isPresent() || !assessed.getBlocks().isEmpty()) {
      return Decision.deny;
    }
    return assessed.getAutomatic().isPresent() ? Decision.allow : Decision.ask;
  }
}
