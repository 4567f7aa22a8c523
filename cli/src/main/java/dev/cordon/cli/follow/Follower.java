package dev.cordon.cli.follow;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.RunStream;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.terminal.Terminal;
import dev.cordon.cli.view.ApprovalView;
import dev.cordon.cli.view.Hints;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;

/**
 * Follows one run. The stream and the keyboard each have a thread, and both feed one queue, so a
 * single thread draws the screen and notices whichever comes first.
 */
public final class Follower {
  /**
   * The stream's thread reads on only once more is wanted. It cannot be got out of a read, and at
   * its exit the JVM waits 300 ms for a thread that is in one.
   */
  private record Lull(CountDownLatch over) {}

  private final BlockingQueue<Object> arrivals = new ArrayBlockingQueue<>(256);
  private final Api api;
  private final Terminal terminal;
  private final Screen screen;
  private final Hints hints;
  private final Questions questions;

  /** Questions go to {@code screen}; in place if {@code mayAsk} and a person is there. */
  public Follower(Api api, Terminal terminal, Screen screen, Hints hints, boolean mayAsk) {
    this.api = api;
    this.terminal = terminal;
    this.screen = screen;
    this.hints = hints;
    boolean inPlace = mayAsk && terminal.keyboard() && screen.isTerminal();
    this.questions =
        new Questions(
            api, screen, hints, inPlace ? new Keyboard(terminal.in(), this::arrive) : null);
  }

  /**
   * Shows the run from after the event numbered {@code after}, for as long as the watcher wants.
   */
  public void follow(String run, long after, Watcher watcher) throws IOException {
    Thread reader = new Thread(() -> read(new RunStream(api, run, after)), "stream");
    reader.setDaemon(true);
    reader.start();
    try {
      boolean goOn = true;
      while (goOn) {
        Object arrival = arrivals.take();
        goOn = handle(arrival, watcher) && (!arrivals.isEmpty() || settle(watcher));
        if (goOn && arrival instanceof Lull lull) {
          lull.over().countDown();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped following " + run);
    } finally {
      reader.interrupt();
    }
  }

  private boolean handle(Object arrival, Watcher watcher) throws IOException {
    if (arrival instanceof RuntimeException broken) {
      throw broken;
    }
    if (arrival instanceof Lull) {
      return true;
    }
    if (arrival instanceof Keyboard.Typed typed) {
      questions.take(typed);
      return true;
    }
    Json line = (Json) arrival;
    if (watcher.concerns(line)) {
      watcher.show(line);
      questions.see(line);
    }
    return !line.text("type").equals("RunClosed");
  }

  /** Does what is best done once all that has arrived is shown, and says whether to go on. */
  private boolean settle(Watcher watcher) throws IOException {
    if (watcher.hasSeenEnough()) {
      return false;
    }
    questions.ask();
    Optional<Json> review = questions.takeLeftForReview();
    if (review.isPresent()) {
      if (watcher.stopsAtReview()) {
        return false;
      }
      screen.row("waiting", Style.NOTICE, "for review; in another terminal, type one of:");
      ApprovalView.howToAnswer(screen, hints, "", review.get().text("run"));
    }
    terminal.flush();
    return true;
  }

  private void read(RunStream stream) {
    try {
      stream.follow(this::arrive, this::rest);
    } catch (RuntimeException e) {
      if (!(e instanceof CancellationException)) {
        arrive(e);
      }
    }
  }

  private void rest() {
    Lull lull = new Lull(new CountDownLatch(1));
    arrive(lull);
    try {
      lull.over().await();
    } catch (InterruptedException e) {
      throw unfollowed();
    }
  }

  private static CancellationException unfollowed() {
    Thread.currentThread().interrupt();
    return new CancellationException("nobody follows the run any more");
  }

  private void arrive(Object arrival) {
    try {
      arrivals.put(arrival);
    } catch (InterruptedException e) {
      throw unfollowed();
    }
  }
}
