package dev.cordon.executor.browser;

import java.time.Duration;

/** A moment on the monotonic clock. */
record Deadline(long nanos) {
  static Deadline in(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  Duration left() {
    return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
  }

  boolean isPast() {
    return left().isZero();
  }

  /** The end of a wait from now, or this if it comes first. */
  Deadline orIn(Duration time) {
    return time.compareTo(left()) < 0 ? in(time) : this;
  }
}
