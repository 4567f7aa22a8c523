package dev.cordon.cli.view;

import dev.cordon.cli.terminal.Style;
import java.time.Duration;
import java.util.Locale;

/** Numbers, ids and states as people read them. */
public final class Words {
  private Words() {}

  public static String count(long number, String thing) {
    return number + " " + thing + (number == 1 ? "" : "s");
  }

  public static String duration(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    if (millis < 60_000) {
      return String.format(Locale.ROOT, "%.1f s", Math.floor(millis / 100.0) / 10);
    }
    Duration time = Duration.ofMillis(millis);
    return time.toHours() == 0
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  /** A span in its largest unit alone. */
  public static String rough(Duration time) {
    if (time.toDays() > 0) {
      return time.toDays() + "d";
    }
    if (time.toHours() > 0) {
      return time.toHours() + "h";
    }
    return time.toMinutes() > 0 ? time.toMinutes() + "m" : Math.max(0, time.toSeconds()) + "s";
  }

  /** The start of a git id. */
  public static String brief(String id) {
    return id.substring(0, Math.min(id.length(), 10));
  }

  /** A name such as {@code timed_out}, as words. */
  public static String spoken(String name) {
    return name.replace('_', ' ');
  }

  /** The style for the state of a run or an approval, or for a decision. */
  public static Style styleOf(String state) {
    return switch (state) {
      case "delivered", "unchanged", "approved", "allow" -> Style.GOOD;
      case "failed", "rejected", "cancelled", "expired", "unanswered", "deny" -> Style.BAD;
      case "in_review", "paused", "changes_requested", "ask" -> Style.NOTICE;
      default -> Style.PLAIN;
    };
  }
}
