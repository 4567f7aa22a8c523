package dev.cordon.system.bench;

/** The lines that benchmarks print. A target that is missed is a result, not a failure. */
public final class Report {
  private Report() {}

  public static void figure(String what, String value) {
    System.out.printf("  %-52s %s%n", what, value);
  }

  public static void ratio(String what, double value) {
    figure(what, "%.2f".formatted(value));
  }

  public static void atMost(String what, double value, double target) {
    judge(what, value, "at most", target, value <= target);
  }

  public static void atLeast(String what, double value, double target) {
    judge(what, value, "at least", target, value >= target);
  }

  private static void judge(String what, double value, String bound, double target, boolean met) {
    figure(what, "%.2f   %s %.2f: %s".formatted(value, bound, target, met ? "met" : "MISSED"));
  }
}
