package dev.cordon.system.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long something took each time, in milliseconds. */
public final class Times {
  /** Work to be timed. */
  @FunctionalInterface
  public interface Work {
    void run() throws Exception;
  }

  private final String name;
  private final List<Double> millis = new ArrayList<>();

  public Times(String name) {
    this.name = name;
  }

  public static Duration of(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  public void add(Duration time) {
    millis.add(time.toNanos() / 1e6);
  }

  public double median() {
    return percentile(50);
  }

  public double p99() {
    return percentile(99);
  }

  /** By nearest rank, so of fewer than a hundred times the 99th is the longest. */
  private double percentile(int rank) {
    return millis.stream().sorted().toList().get((millis.size() * rank + 99) / 100 - 1);
  }

  public void print() {
    Report.figure(
        name, "median %,9.1f ms   p99 %,9.1f ms   of %d".formatted(median(), p99(), millis.size()));
  }
}
