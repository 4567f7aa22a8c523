package dev.cordon.executor.proxy;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The proxy will not do this. The message is for the program that asked. */
public final class Refused extends IOException {
  private final String rule;
  private final @Nullable String action;

  public Refused(String rule, String reason) {
    this(rule, reason, null);
  }

  Refused(String rule, String reason, @Nullable String action) {
    super(reason);
    this.rule = rule;
    this.action = action;
  }

  public String rule() {
    return rule;
  }

  Optional<String> action() {
    return Optional.ofNullable(action);
  }
}
