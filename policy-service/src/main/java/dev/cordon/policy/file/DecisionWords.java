package dev.cordon.policy.file;

import dev.cordon.platform.document.Mapping;
import dev.cordon.schemas.avro.Decision;

/**
 * What a section of a policy calls the three decisions. Each word is the key of a list of rules,
 * and a value for the section's {@code default}.
 */
public enum DecisionWords {
  /** For commands and tools. */
  OF_ACTIONS("auto_allow"),
  OF_NETWORK("allow");

  private static final String ASKING = "require_approval";
  private static final String DENYING = "deny";

  private final String allowing;

  DecisionWords(String allowing) {
    this.allowing = allowing;
  }

  public String of(Decision decision) {
    return switch (decision) {
      case allow -> allowing;
      case ask -> ASKING;
      case deny, unknown -> DENYING;
    };
  }

  /** A section's {@code default}. */
  Decision fallback(Mapping section, Decision usual) {
    String word =
        section.get("default").map(it -> it.oneOf(allowing, ASKING, DENYING)).orElse(of(usual));
    if (word.equals(allowing)) {
      return Decision.allow;
    }
    return word.equals(ASKING) ? Decision.ask : Decision.deny;
  }
}
