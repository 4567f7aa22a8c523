package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one command's calls in order on a worker, and holds no thread while it is empty. */
final class Mailbox {
  private final Deque<Runnable> calls = new ArrayDeque<>();
  private final Consumer<Throwable> onFailure;
  private boolean draining;

  Mailbox(Consumer<Throwable> onFailure) {
    this.onFailure = onFailure;
  }

  synchronized void post(Runnable call) {
    calls.add(call);
    if (!draining) {
      draining = true;
      Threads.WORKERS.execute(this::drain);
    }
  }

  private synchronized @Nullable Runnable next() {
    draining = !calls.isEmpty();
    return calls.poll();
  }

  private void drain() {
    for (Runnable call = next(); call != null; call = next()) {
      try {
        call.run();
      } catch (RuntimeException | Error e) {
        onFailure.accept(e);
      }
    }
  }
}
