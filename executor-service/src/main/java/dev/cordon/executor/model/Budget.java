package dev.cordon.executor.model;

import dev.cordon.schemas.avro.Failure;
import java.util.Optional;

/** A run's turns and tokens against its profile's caps, a little ahead of the log. */
public final class Budget {
  private final int maxTurns;
  private final long maxTokens;
  private int turns;
  private long tokens;

  /** With {@code maxTokens} at 0, tokens have no cap. */
  public Budget(int maxTurns, long maxTokens, int turns, long tokens) {
    this.maxTurns = maxTurns;
    this.maxTokens = maxTokens;
    this.turns = turns;
    this.tokens = tokens;
  }

  /** Takes a turn, or says why there is none left. */
  synchronized Optional<Failure> takeTurn() {
    if (turns >= maxTurns) {
      return spent(turns + " turns", "max_turns");
    }
    if (maxTokens > 0 && tokens >= maxTokens) {
      return spent(tokens + " tokens, of " + maxTokens + " allowed", "max_tokens");
    }
    turns++;
    return Optional.empty();
  }

  /** For a request that the model did not answer. */
  synchronized void returnTurn() {
    turns--;
  }

  synchronized void spend(long more) {
    tokens += more;
  }

  private static Optional<Failure> spent(String used, String key) {
    return Optional.of(
        new Failure(
            "budget_spent",
            "the agent has used its %s. To allow more, raise %s in its profile in config.yaml"
                .formatted(used, key)));
  }
}
