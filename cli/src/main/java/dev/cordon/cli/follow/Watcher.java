package dev.cordon.cli.follow;

import dev.cordon.cli.client.Json;

/** What a command wants from a run that it follows. Following always ends when the run closes. */
public interface Watcher {
  /** Whether a line of the stream is this command's concern: to be shown, and its question put. */
  default boolean concerns(Json line) {
    return true;
  }

  void show(Json line);

  /** Whether to stop now. Asked whenever all that has arrived has been shown. */
  default boolean hasSeenEnough() {
    return false;
  }

  /** Whether to stop when the change waits for a review that is not given here. */
  default boolean stopsAtReview() {
    return true;
  }
}
