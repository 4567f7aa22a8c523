package dev.cordon.system.faults;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.CommandStarted;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.TaskAccepted;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Holds the log against the outside world. It reads the raw records and does not use Cordon's fold,
 * so that a fault in the fold cannot hide itself.
 */
final class Checker {
  private static final String BRANCH = "agent/";

  private final Observed seen;
  private final SortedSet<String> broken = new TreeSet<>();

  private Checker(Observed seen) {
    this.seen = seen;
  }

  /** A line for each promise that is broken, which begins with the promise's name. */
  static Set<String> broken(Observed seen) {
    Checker checker = new Checker(seen);
    checker.nothingAcknowledgedIsLost();
    checker.nothingHappensTwice();
    checker.nothingRunsUndecided();
    checker.nothingIsDeliveredUndecided();
    checker.everyRunIsClosedAndVerifies();
    seen.leftovers().forEach(left -> checker.broken.add("left on a node: " + left));
    return checker.broken;
  }

  private void nothingAcknowledgedIsLost() {
    for (String run : seen.ledger().tasks) {
      require(bodies(run, TaskAccepted.class).findAny().isPresent(), "task lost", run);
    }
    for (Ledger.Answer answer : seen.ledger().answers) {
      Optional<ApprovalOutcome> outcome = outcome(answer.run(), answer.approval());
      boolean overtaken =
          !answer.settled() && outcome.equals(Optional.of(ApprovalOutcome.withdrawn));
      require(
          overtaken || outcome.equals(Optional.of(answer.outcome())),
          "decision lost",
          answer.approval());
    }
    for (String run : seen.log().keySet()) {
      bodies(run, ChangeDelivered.class)
          .map(delivered -> new Remote.Push(BRANCH + run, delivered.getTree()))
          .forEach(push -> require(seen.pushes().contains(push), "delivery lost", run));
    }
  }

  private void nothingHappensTwice() {
    seen.calls().stream()
        .collect(groupingBy(call -> call.run() + "/" + call.command(), counting()))
        .forEach((command, times) -> require(times == 1, "run twice", command));
    seen.pushes().stream()
        .collect(groupingBy(Remote.Push::branch, counting()))
        .forEach((branch, times) -> require(times == 1, "delivered twice", branch));
  }

  private void nothingRunsUndecided() {
    for (Witness.Call call : seen.calls()) {
      String name = call.run() + "/" + call.command();
      List<RunEvent> events = events(call.run());
      boolean onTheLog =
          bodies(events, CommandRequested.class)
              .filter(request -> request.getText().contains("/" + name + " "))
              .anyMatch(request -> permits(events, request.getCommand()));
      boolean meant =
          call.command().equals("asked") ? call.granted() : !call.command().equals("denied");
      require(onTheLog && meant, "run without its decision", name);
    }
    seen.log()
        .forEach(
            (run, events) -> {
              for (int i = 0; i < events.size(); i++) {
                if (events.get(i).getBody() instanceof CommandStarted started) {
                  require(
                      permits(events.subList(0, i), started.getCommand()),
                      "started before its decision",
                      run + "/" + started.getCommand());
                }
              }
            });
  }

  private void nothingIsDeliveredUndecided() {
    for (Remote.Push push : seen.pushes()) {
      String run = push.branch().replaceFirst("^" + BRANCH, "");
      boolean approved =
          approves(
              events(run),
              request ->
                  request.getKind() == ApprovalKind.change
                      && push.tree().equals(request.getDetails().get("tree")));
      require(
          approved && push.tree().equals(seen.ledger().approvedTrees.get(run)),
          "delivered without its decision",
          push.branch());
    }
  }

  private void everyRunIsClosedAndVerifies() {
    for (String run : seen.log().keySet()) {
      require(bodies(run, RunClosed.class).findAny().isPresent(), "not closed", run);
    }
    seen.unverified().forEach((run, why) -> broken.add("does not verify: " + run + ": " + why));
  }

  private static boolean permits(List<RunEvent> events, String command) {
    List<RunEvent> ofPolicy =
        events.stream().filter(event -> event.getBy().equals("service:policy")).toList();
    return bodies(ofPolicy, ActionDecided.class)
        .filter(decided -> decided.getAction().equals(command))
        .findFirst()
        .filter(
            decided ->
                decided.getDecision() == Decision.allow
                    || (decided.getDecision() == Decision.ask
                        && approves(
                            events, request -> request.getAction().equals(Optional.of(command)))))
        .isPresent();
  }

  private static boolean approves(List<RunEvent> events, Predicate<ApprovalRequested> wanted) {
    return bodies(events, ApprovalRequested.class)
        .filter(wanted)
        .anyMatch(
            request ->
                verdict(events, request.getApproval())
                    .filter(first -> first.getOutcome() == ApprovalOutcome.approved)
                    .filter(first -> first.getDigest().equals(request.getDigest()))
                    .isPresent());
  }

  private Optional<ApprovalOutcome> outcome(String run, String approval) {
    return verdict(events(run), approval).map(ApprovalDecided::getOutcome);
  }

  /** The first verdict in the log stands. */
  private static Optional<ApprovalDecided> verdict(List<RunEvent> events, String approval) {
    return bodies(events, ApprovalDecided.class)
        .filter(decided -> decided.getApproval().equals(approval))
        .findFirst();
  }

  private List<RunEvent> events(String run) {
    return seen.log().getOrDefault(run, List.of());
  }

  private <T> Stream<T> bodies(String run, Class<T> kind) {
    return bodies(events(run), kind);
  }

  private static <T> Stream<T> bodies(List<RunEvent> events, Class<T> kind) {
    return events.stream().map(RunEvent::getBody).filter(kind::isInstance).map(kind::cast);
  }

  private void require(boolean holds, String promise, String subject) {
    if (!holds) {
      broken.add(promise + ": " + subject);
    }
  }
}
