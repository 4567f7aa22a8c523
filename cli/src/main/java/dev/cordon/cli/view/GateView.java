package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.List;

/**
 * What stands between a change and its delivery: findings, the clean room, and who must approve.
 */
public final class GateView {
  private GateView() {}

  public static void review(Screen screen, Json review) {
    screen.row("review", Style.STRONG, review.text("run") + ", round " + review.text("round"));
    screen.row(
        "risk",
        styleOf(review.text("risk")),
        review.has("risk") ? review.text("risk") : "not assessed");
    if (review.has("sent_back")) {
      Json back = review.get("sent_back");
      screen.row(
          "sent back",
          "by " + back.text("by") + (back.has("comment") ? ": " + back.text("comment") : ""));
    }
    for (Json finding : review.list("findings")) {
      screen.row(finding.text("risk"), styleOf(finding.text("risk")), finding.text("message"));
    }
    review.list("blocks").forEach(block -> screen.row("blocked", Style.BAD, block.text()));
    if (review.has("validation")) {
      validation(screen, review.get("validation"));
    }
    Json approval = review.get("approval");
    if (review.has("approval")) {
      String by = approval.has("rule") ? " by the rule " + approval.text("rule") : "";
      screen.row(
          "approval",
          Words.styleOf(approval.text("state")),
          Words.spoken(approval.text("state")) + by);
      approvers(screen, approval);
    }
  }

  /** Who has approved, and who still must. */
  public static void approvers(Screen screen, Json approval) {
    approval
        .list("approved_by")
        .forEach(approver -> screen.row("approved", Style.GOOD, "by " + approver.text("name")));
    if (!approval.text("state").equals("pending")) {
      return;
    }
    for (Json need : approval.list("needs")) {
      long missing = need.number("approvals") - need.number("given");
      if (missing > 0) {
        String from = need.has("group") ? " from " + need.text("group") : "";
        String count =
            Words.count(missing, need.number("given") > 0 ? "more approval" : "approval");
        screen.row("needs", Style.NOTICE, count + from + ", for " + need.text("reason"));
      }
    }
  }

  public static void validation(Screen screen, Json validation) {
    String state = validation.text("state");
    screen.row(
        "validated", styleOf(state), validation.has("reason") ? validation.text("reason") : state);
    for (Json check : validation.list("checks")) {
      screen.row("", "$ " + check.text("command"));
      screen.label("");
      for (String side : List.of("before", "after", "agent")) {
        Json result = check.get(side);
        screen.add(Style.QUIET, "  " + side + ": ");
        screen.add(
            result.is("passed") ? Style.GOOD : Style.BAD,
            result.is("passed") ? "passed" : check.has(side) ? result.text("result") : "not run");
      }
      screen.end();
    }
    validation.list("fixed_tests").forEach(test -> screen.row("fixed", Style.GOOD, test.text()));
    validation.list("broken_tests").forEach(test -> screen.row("broken", Style.BAD, test.text()));
    screen.row(
        "",
        Style.QUIET,
        "runs " + validation.text("before_run") + " and " + validation.text("after_run"));
  }

  static Style styleOf(String riskOrVerdict) {
    return switch (riskOrVerdict) {
      case "high", "not_reproduced" -> Style.BAD;
      case "medium", "inconclusive", "stopped" -> Style.NOTICE;
      case "reproduced" -> Style.GOOD;
      default -> Style.PLAIN;
    };
  }
}
