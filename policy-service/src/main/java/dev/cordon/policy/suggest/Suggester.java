package dev.cordon.policy.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.policy.lint.Reach;
import dev.cordon.policy.rule.Permission;
import dev.cordon.policy.rule.Rule;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.Decision;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * Turns answers into rules. Each rule is tried before it is proposed: the policy must read, settle
 * its question as meant, and allow nothing that a reviewer ever rejected.
 */
public final class Suggester {
  private static final int MOST = 100;

  /**
   * A proposed change of a policy.
   *
   * @param why {@code approved}, {@code rejected} or {@code refused}
   * @param runs the runs in which that happened
   */
  public record Suggestion(
      String action, Decision decision, String why, List<Edit> edits, List<String> runs) {}

  /** Something that came up often enough, for which no rule is proposed. */
  public record Left(String action, String reason, List<String> runs) {}

  /**
   * All that is proposed.
   *
   * @param expanded whether {@code diff} is against the expanded policy, and not its source
   * @param policy the whole policy, with the suggestions in it
   */
  public record Proposal(
      List<Suggestion> suggestions,
      List<Left> left,
      boolean expanded,
      String diff,
      String policy) {}

  private record Wish(Question question, Decision decision, String why, Set<String> runs) {}

  private final Map<Question, Answers.Votes> votes;
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final List<Left> left = new ArrayList<>();
  private String text;
  private Policy policy;

  private Suggester(Answers answers, Policy policy) {
    votes = answers.votes();
    this.policy = policy;
    text = policy.expanded();
  }

  /** Proposes rules for what came up in at least {@code least} runs. */
  public static Proposal suggest(String name, String source, Answers answers, int least)
      throws IOException {
    Policy before = PolicyReader.read(name, source);
    Suggester suggester = new Suggester(answers, before);
    List<Wish> wishes = suggester.wishes(least);
    wishes.stream().limit(MOST).forEach(suggester::grant);
    wishes.stream()
        .skip(MOST)
        .forEach(wish -> suggester.leave(wish, "Only " + MOST + " rules are proposed at a time."));
    Optional<String> inSource = suggester.inSource(source);
    String from = inSource.isPresent() ? source : before.expanded();
    String to = inSource.orElse(suggester.text);
    return new Proposal(
        suggester.suggestions, suggester.left, inSource.isEmpty(), diff(name, from, to), to);
  }

  /** What a default refused is only put to a person: an agent's asking often earns it nothing. */
  private List<Wish> wishes(int least) {
    List<Wish> wishes = new ArrayList<>();
    votes.forEach(
        (question, all) -> {
          if (all.approved().size() >= least) {
            wishes.add(new Wish(question, Decision.allow, "approved", all.approved()));
          } else if (all.rejected().size() >= least) {
            wishes.add(new Wish(question, Decision.deny, "rejected", all.rejected()));
          } else if (all.refused().size() >= least) {
            wishes.add(new Wish(question, Decision.ask, "refused", all.refused()));
          }
        });
    wishes.sort(
        Comparator.<Wish>comparingInt(wish -> -wish.runs().size())
            .thenComparing(wish -> wish.question().words()));
    return wishes;
  }

  private void grant(Wish wish) {
    if (wish.question().under(policy).getDecision() == wish.decision()) {
      return; // An earlier suggestion covers it.
    }
    List<Edit> edits = wish.question().edits(policy, wish.decision());
    Optional<String> edited = edited(text, edits).filter(unused -> !edits.isEmpty());
    Optional<Policy> next = edited.flatMap(Suggester::read);
    if (next.isEmpty() || wish.question().under(next.get()).getDecision() != wish.decision()) {
      ActionDecided stands = wish.question().under(next.orElse(policy));
      leave(wish, "No rule can single it out from " + InputError.quote(stands.getRule()) + ".");
      return;
    }
    Optional<String> objection = objection(wish, edits, next.get());
    if (objection.isPresent()) {
      leave(wish, objection.get());
      return;
    }
    text = edited.orElseThrow();
    policy = next.get();
    suggestions.add(
        new Suggestion(
            wish.question().words(), wish.decision(), wish.why(), edits, List.copyOf(wish.runs())));
  }

  private Optional<String> objection(Wish wish, List<Edit> edits, Policy next) {
    for (Map.Entry<Question, Answers.Votes> other : votes.entrySet()) {
      boolean allowing = wish.decision() == Decision.allow;
      Set<String> against = allowing ? other.getValue().suspect() : other.getValue().approved();
      Decision undoes = allowing ? Decision.allow : Decision.deny;
      if (!against.isEmpty() && other.getKey().under(next).getDecision() == undoes) {
        return Optional.of(
            "The rule would cover %s, which a reviewer %s in run %s."
                .formatted(
                    InputError.quote(other.getKey().words()),
                    allowing ? "rejected" : "approved",
                    against.iterator().next()));
      }
    }
    return edits.stream()
        .filter(edit -> edit.key().equals("commands.auto_allow"))
        .flatMap(
            edit -> Reach.runsAnything(new Permission(Rule.of(wish.question().words()))).stream())
        .findFirst()
        .map(example -> "The rule would allow any code, as by " + InputError.quote(example) + ".");
  }

  private void leave(Wish wish, String reason) {
    left.add(new Left(wish.question().words(), reason, List.copyOf(wish.runs())));
  }

  /** The source with every edit, if that means the same as the expanded form with them. */
  private Optional<String> inSource(String source) {
    List<Edit> all = suggestions.stream().flatMap(each -> each.edits().stream()).toList();
    return edited(source, all)
        .filter(edited -> read(edited).filter(it -> lines(it).equals(lines(policy))).isPresent());
  }

  private static Set<String> lines(Policy policy) {
    return policy.expanded().lines().collect(Collectors.toSet());
  }

  private static Optional<String> edited(String text, List<Edit> edits) {
    Optional<String> edited = Optional.of(text);
    for (Edit edit : edits) {
      edited = edited.flatMap(now -> PolicyText.apply(now, edit));
    }
    return edited;
  }

  private static Optional<Policy> read(String text) {
    try {
      return Optional.of(PolicyReader.read("suggestion", text));
    } catch (InputError noRuleCanSayIt) {
      return Optional.empty();
    }
  }

  private static String diff(String name, String from, String to) throws IOException {
    if (from.equals(to)) {
      return "";
    }
    RawText before = new RawText(from.getBytes(UTF_8));
    RawText after = new RawText(to.getBytes(UTF_8));
    ByteArrayOutputStream hunks = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(hunks)) {
      formatter.format(
          new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after), before, after);
    }
    return "--- a/%s\n+++ b/%s\n%s".formatted(name, name, hunks.toString(UTF_8));
  }
}
