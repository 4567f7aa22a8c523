package dev.cordon.executor.lifecycle;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Steps that undo a sandbox, newest first. Each runs once; one that fails is tried again at the
 * next close.
 */
final class Teardown implements Closeable {
  private final Deque<Closeable> steps = new ArrayDeque<>();

  synchronized void add(Closeable step) {
    steps.addFirst(step);
  }

  /** Adds a step that runs only once all others have succeeded. */
  synchronized void addLast(Closeable step) {
    steps.addLast(step);
  }

  /** An interrupt does not cut it short, and is kept for the caller. */
  @Override
  public synchronized void close() throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      while (!steps.isEmpty()) {
        steps.element().close();
        steps.remove();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
