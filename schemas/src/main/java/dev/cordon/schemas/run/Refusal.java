package dev.cordon.schemas.run;

/** Carries the reason for a refusal out of a transition. It never leaves {@link Fold}. */
final class Refusal extends RuntimeException {
  Refusal(String reason) {
    super(reason, null, false, false);
  }

  static void unless(boolean condition, String reason) {
    if (!condition) {
      throw new Refusal(reason);
    }
  }
}
