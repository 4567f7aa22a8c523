package dev.cordon.system.bench;

/** One thing that {@code scripts/bench} measures. It prints its figures, and checks its results. */
@FunctionalInterface
public interface Benchmark {
  void run(Rig rig) throws Exception;
}
