package dev.cordon.review.page.timeline;

import dev.cordon.review.page.status.Badge;
import dev.cordon.schemas.run.Command;
import java.time.Instant;
import java.util.Optional;

/** One line of the timeline. */
public sealed interface Moment {
  /** The number of its event in the run. */
  int seq();

  Badge badge();

  /** What a search looks in. */
  String text();

  /** A command. */
  record Ran(Command command) implements Moment {
    @Override
    public int seq() {
      return command.seq();
    }

    @Override
    public Badge badge() {
      return Badge.of(command);
    }

    @Override
    public String text() {
      return command.request().getText();
    }
  }

  /**
   * Anything else.
   *
   * @param detail someone's own words, or what was done; may be empty
   */
  record Noted(int seq, Instant at, Badge badge, String detail, Optional<String> link)
      implements Moment {
    @Override
    public String text() {
      return badge.text() + " " + detail;
    }
  }
}
