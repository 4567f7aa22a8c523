package dev.cordon.policy.rule;

import dev.cordon.platform.document.InputError;
import java.util.List;

/** Reads a rule's exceptions. */
final class Exceptions {
  private Exceptions() {}

  static List<Phrase> read(Rule rule, String program) {
    return rule.exceptions().stream().map(text -> read(text, program)).toList();
  }

  private static Phrase read(String text, String program) {
    String which = "has the exception " + InputError.quote(text) + ", which ";
    List<Phrase> stages;
    try {
      stages = Phrases.read(text, true);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(which + e.getMessage(), e);
    }
    for (Phrase phrase : List.of(stages.get(0), stages.get(0).unwrapped())) {
      if (stages.size() == 1 && Aliases.program(phrase.name()).equals(program)) {
        return phrase;
      }
    }
    throw new IllegalArgumentException(which + "must be one call of " + InputError.quote(program));
  }
}
