package dev.cordon.review.tracker;

import dev.cordon.review.fate.Fates;
import dev.cordon.review.webhook.Heard;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The door for trackers. Nothing of a body is read before its sender is proven. */
public final class Webhooks {
  /** Why a request is not a tracker's webhook. */
  public enum Fault {
    UNKNOWN_TRACKER,
    BAD_SIGNATURE,
    NOT_JSON
  }

  /** A request that was turned away. */
  public static final class Rejected extends Exception {
    private final Fault fault;

    Rejected(Fault fault) {
      super(fault.name());
      this.fault = fault;
    }

    public Fault fault() {
      return fault;
    }
  }

  private final Trackers trackers;
  private final Asks asks;
  private final Fates fates;
  private final InstantSource clock;

  public Webhooks(Trackers trackers, Asks asks, Fates fates, InstantSource clock) {
    this.trackers = trackers;
    this.asks = asks;
    this.fates = fates;
    this.clock = clock;
  }

  public Receipt receive(String name, UnaryOperator<String> header, byte[] body)
      throws IOException, InterruptedException, Rejected {
    Tracker tracker = trackers.find(name).orElseThrow(() -> new Rejected(Fault.UNKNOWN_TRACKER));
    if (!tracker.dialect().isAuthentic(tracker.secret(), header, body, clock.instant())) {
      throw new Rejected(Fault.BAD_SIGNATURE);
    }
    Heard heard =
        tracker.dialect().read(header, body).orElseThrow(() -> new Rejected(Fault.NOT_JSON));
    if (heard instanceof Heard.Ask ask) {
      return asks.take(tracker, ask);
    }
    if (heard instanceof Heard.PullChanged pull) {
      return fates.hurry(pull.project(), pull.number())
          ? new Receipt(Receipt.Result.taken, Optional.empty(), Optional.empty())
          : Receipt.because(Receipt.Result.ignored, "Cordon does not watch this pull request");
    }
    return Receipt.because(Receipt.Result.ignored, ((Heard.Ignored) heard).reason());
  }
}
