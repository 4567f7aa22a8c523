package dev.cordon.system.harness;

import java.util.function.Supplier;

/**
 * Something costly that is made on first use, and closed when the test process ends. JUnit's own
 * stores would not do: with several test processes, Maven starts JUnit anew for each class.
 */
public final class Lasting<T extends AutoCloseable> {
  private final Supplier<T> maker;
  private T made;

  public Lasting(Supplier<T> maker) {
    this.maker = maker;
  }

  public synchronized T get() {
    if (made == null) {
      made = maker.get();
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }
    return made;
  }

  private synchronized void close() {
    try {
      made.close();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
