package dev.cordon.platform.git;

import java.util.concurrent.CancellationException;
import org.eclipse.jgit.lib.EmptyProgressMonitor;
import org.eclipse.jgit.lib.ProgressMonitor;

/** Tells long work that nobody wants its result any more. */
@FunctionalInterface
public interface Cancellation {
  /** Stops work only when its thread is interrupted. */
  Cancellation ON_INTERRUPT = () -> Thread.currentThread().isInterrupted();

  /** Called often and from any thread, so it must be quick. */
  boolean requested();

  /** Throws {@link CancellationException} if the work should stop. */
  default void check() {
    if (requested()) {
      throw new CancellationException("the work was cancelled");
    }
  }

  /** The same signal in the form that JGit polls. */
  default ProgressMonitor monitor() {
    return new EmptyProgressMonitor() {
      @Override
      public boolean isCancelled() {
        return requested();
      }

      @Override
      public void update(int completed) {
        check();
      }
    };
  }
}
