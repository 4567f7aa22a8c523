package dev.cordon.policy.suggest;

import dev.cordon.policy.command.Answer;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.policy.file.Policy;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.Run;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What became of each question that a policy still leaves open, over many runs. */
public final class Answers {
  private static final Set<String> DEFAULTS = Set.of(Answer.DEFAULT, NetworkRules.DEFAULT);

  private final Policy policy;
  private final Map<Question, Votes> votes = new LinkedHashMap<>();
  private final Map<Question, ActionDecided> standing = new HashMap<>();

  /**
   * The runs in which a question was approved, was rejected by itself, was part of anything
   * rejected, and was refused by a default.
   */
  record Votes(
      Set<String> approved, Set<String> rejected, Set<String> suspect, Set<String> refused) {}

  public Answers(Policy policy) {
    this.policy = policy;
  }

  Map<Question, Votes> votes() {
    return votes;
  }

  public void add(Run run) {
    String id = run.id().value();
    for (Action action : run.actions().all()) {
      if (action.wasApproved()) {
        open(action, Decision.ask).forEach(question -> of(question).approved().add(id));
      } else if (action.state() == Action.State.rejected) {
        List<Question> open = open(action, Decision.ask);
        open.forEach(question -> of(question).suspect().add(id));
        if (open.size() == 1) { // Of several, nobody knows which the reviewer minded.
          of(open.get(0)).rejected().add(id);
        }
      } else if (action.state() == Action.State.denied
          && wasByDefault(action.decision().orElseThrow())) {
        open(action, Decision.deny).stream()
            .filter(question -> wasByDefault(answerTo(question)))
            .forEach(question -> of(question).refused().add(id));
      }
    }
  }

  private static boolean wasByDefault(ActionDecided decided) {
    return DEFAULTS.contains(decided.getRule());
  }

  private List<Question> open(Action action, Decision decision) {
    return Question.in(action).stream()
        .filter(question -> answerTo(question).getDecision() == decision)
        .toList();
  }

  private ActionDecided answerTo(Question question) {
    return standing.computeIfAbsent(question, unused -> question.under(policy));
  }

  private Votes of(Question question) {
    return votes.computeIfAbsent(
        question,
        unused -> new Votes(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>()));
  }
}
