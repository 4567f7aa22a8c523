package dev.cordon.cli.follow;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Approvals;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.ApprovalView;
import dev.cordon.cli.view.ChangeView;
import dev.cordon.cli.view.Hints;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The approvals that a followed run waits for, put to the user one at a time. */
final class Questions {
  private final Api api;
  private final Screen screen;
  private final Hints hints;
  private final Deque<String> waiting = new ArrayDeque<>();
  private final Set<String> known = new HashSet<>();
  private @Nullable Keyboard keyboard;
  private @Nullable Question open;
  private @Nullable Json leftForReview;

  /** Without a keyboard, it only says what to type elsewhere. */
  Questions(Api api, Screen screen, Hints hints, @Nullable Keyboard keyboard) {
    this.api = api;
    this.screen = screen;
    this.hints = hints;
    this.keyboard = keyboard;
  }

  /** Learns of approvals from the run's stream. */
  void see(Json line) {
    String id = line.get("body").text("approval");
    if (line.text("type").equals("ApprovalRequested")) {
      known.add(id);
      waiting.add(id);
    } else if (line.text("type").equals("ApprovalShared")) {
      String shared = line.get("body").text("shares");
      if (known.add(shared)) {
        waiting.add(shared);
      }
    } else if (line.text("type").equals("ApprovalDecided")) {
      waiting.remove(id);
      if (open != null && open.approval().text("id").equals(id)) {
        screen.row("", Style.NOTICE, "settled elsewhere; no answer is needed here");
        open = null;
      }
    }
  }

  void take(Keyboard.Typed typed) throws IOException {
    if (typed.line() == null) {
      keyboard = null;
    }
    Question question = open;
    if (question == null || !question.approval().text("id").equals(typed.approval())) {
      return;
    }
    Question.Progress progress =
        typed.line() == null ? Question.Progress.PUT_OFF : question.take(typed.line());
    if (progress != Question.Progress.OPEN) {
      open = null;
    }
    if (progress == Question.Progress.PUT_OFF) {
      leave(question.approval());
    }
  }

  /** Puts the next question, or the open one again if other lines have buried it. */
  void ask() throws IOException {
    while (open == null && !waiting.isEmpty()) {
      // The stream may be telling of the past, so the server is asked how things stand now.
      Json approval = new Approvals(api).get(waiting.remove());
      if (approval.text("state").equals("pending")) {
        put(approval);
      }
    }
    if (open != null) {
      open.prompt();
    }
  }

  /** A change that waits for a review which will not be given here; each is reported once. */
  Optional<Json> takeLeftForReview() {
    Optional<Json> left = Optional.ofNullable(leftForReview);
    leftForReview = null;
    return left;
  }

  private void put(Json approval) throws IOException {
    boolean change = approval.text("kind").equals("change");
    if (keyboard != null || !change) {
      ApprovalView.show(screen, approval);
    }
    if (keyboard == null) {
      leave(approval);
      return;
    }
    if (change) {
      ChangeView.underApproval(screen, api.get("/v1/runs/" + approval.text("run")));
    }
    keyboard.listenFor(approval.text("id"));
    open = new Question(api, screen, approval);
  }

  private void leave(Json approval) {
    if (approval.text("kind").equals("change")) {
      leftForReview = approval;
    } else {
      screen.row("waiting", Style.NOTICE, "for an answer; in another terminal, type one of:");
      ApprovalView.howToAnswer(screen, hints, "", approval.text("id"));
    }
  }
}
