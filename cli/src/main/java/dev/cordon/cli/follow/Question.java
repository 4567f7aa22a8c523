package dev.cordon.cli.follow;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Approvals;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.PatchView;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One approval, put to the person at the terminal. Enter alone decides nothing. */
final class Question {
  enum Progress {
    OPEN,
    ANSWERED,
    PUT_OFF
  }

  private final Api api;
  private final Screen screen;
  private final Json approval;
  private boolean wantsComment;
  private long promptedAt = -1;

  Question(Api api, Screen screen, Json approval) {
    this.api = api;
    this.screen = screen;
    this.approval = approval;
  }

  Json approval() {
    return approval;
  }

  /** Shows the prompt, unless it is still the last thing on the screen. */
  void prompt() {
    if (promptedAt == screen.mark()) {
      return;
    }
    screen.fresh();
    if (wantsComment) {
      screen.add(Style.NOTICE, "What should change? ");
    } else if (isChange()) {
      screen.add(Style.NOTICE, "Approve this change? ");
      screen.add("[y]es, [n]o, [d]iff, request [c]hanges, [l]ater: ");
    } else {
      screen.add(Style.NOTICE, "Approve this " + approval.text("kind") + "? ");
      screen.add("[y]es, [n]o, [l]ater, yes for the [r]un: ");
    }
    promptedAt = screen.mark();
  }

  Progress take(String line) throws IOException {
    screen.entered();
    if (wantsComment) {
      wantsComment = false;
      return line.isBlank() ? Progress.OPEN : decide("request_changes", line.strip(), null);
    }
    String[] words = line.strip().split("\\s+", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("n")) {
      return decide("reject", words[1], null);
    }
    switch (line.strip().toLowerCase(Locale.ROOT)) {
      case "y", "yes" -> {
        return decide("approve", null, null);
      }
      case "n", "no" -> {
        return decide("reject", null, null);
      }
      case "r", "run" -> {
        return isChange() ? Progress.OPEN : decide("approve", null, "run");
      }
      case "l", "later" -> {
        return Progress.PUT_OFF;
      }
      case "c", "changes" -> wantsComment = isChange();
      case "d", "diff" -> showDiff();
      default -> {}
    }
    return Progress.OPEN;
  }

  private boolean isChange() {
    return approval.text("kind").equals("change");
  }

  private void showDiff() throws IOException {
    if (isChange()) {
      try (InputStream patch = api.open("/v1/evidence/" + approval.text("run") + "/patch")) {
        PatchView.show(screen, patch);
      }
    }
  }

  /**
   * A refused answer leaves the question open; if it was settled first, the stream soon says so.
   */
  private Progress decide(String decision, @Nullable String comment, @Nullable String scope) {
    try {
      Json after = new Approvals(api).decide(approval, decision, comment, scope);
      return after.text("state").equals("pending") ? Progress.PUT_OFF : Progress.ANSWERED;
    } catch (Problem refused) {
      screen.row("not taken", Style.BAD, refused.getMessage());
      return Progress.OPEN;
    }
  }
}
