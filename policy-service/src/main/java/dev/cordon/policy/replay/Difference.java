package dev.cordon.policy.replay;

import java.util.Comparator;
import java.util.List;

/**
 * Something that a draft policy would decide otherwise.
 *
 * @param action what was asked for, in words
 * @param id the action's id; for what needed no decision of its own, its command's
 * @param rule the draft's rule
 * @param times how many actions of the run this stands for
 */
public record Difference(
    String run,
    String action,
    String was,
    String now,
    String kind,
    String id,
    String rule,
    String reason,
    int times) {

  private static final List<String> LOOSEST_FIRST =
      List.of("allow", "ask", "deny", "low", "medium", "high");

  /** The newly allowed, then all else that is looser, then what is stricter. */
  public static final Comparator<Difference> NEWLY_ALLOWED_FIRST =
      Comparator.comparingInt(Difference::urgency);

  /** Where a difference with these answers stands in that order, from 0. */
  public static int urgency(String was, String now) {
    if (now.equals("allow")) {
      return was.equals("deny") ? 0 : 1;
    }
    if (strictness(now) < strictness(was)) {
      return 2;
    }
    return now.equals("deny") ? 3 : 4;
  }

  private int urgency() {
    return urgency(was, now);
  }

  Difference again() {
    return new Difference(run, action, was, now, kind, id, rule, reason, times + 1);
  }

  /** An answer is a decision, a risk, or a number of approvals. */
  private static int strictness(String answer) {
    return answer.matches("\\d{1,9}") ? Integer.parseInt(answer) : LOOSEST_FIRST.indexOf(answer);
  }
}
