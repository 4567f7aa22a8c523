package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.TokenUsage;

/** Sums of a model's tokens. */
public final class ModelTokens {
  private ModelTokens() {}

  public static TokenUsage sum(TokenUsage one, TokenUsage other) {
    return TokenUsage.newBuilder()
        .setInput(one.getInput() + other.getInput())
        .setCachedInput(one.getCachedInput() + other.getCachedInput())
        .setOutput(one.getOutput() + other.getOutput())
        .build();
  }

  /** All that were sent or received, cached or not. */
  public static long total(TokenUsage usage) {
    return usage.getInput() + usage.getCachedInput() + usage.getOutput();
  }
}
