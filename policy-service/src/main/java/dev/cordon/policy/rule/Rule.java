package dev.cordon.policy.rule;

import java.util.List;
import java.util.Optional;

/** A rule as its policy states it. Two rules that say the same are equal. */
public record Rule(String text, List<String> exceptions, Optional<String> reason) {
  public Rule {
    exceptions = List.copyOf(exceptions);
  }

  public static Rule of(String text) {
    return new Rule(text, List.of(), Optional.empty());
  }
}
