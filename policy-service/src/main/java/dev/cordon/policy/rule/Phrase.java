package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Arg;
import java.util.List;
import java.util.Map;

/**
 * A program and its leading words, as a rule gives them.
 *
 * @param variables those that the rule sets before the program, as in {@code PYTHONPATH=src pytest}
 */
record Phrase(Map<String, String> variables, String program, List<String> words) {
  /** The word that stands for any words. */
  static final String GAP = "...";

  /** The program's name without its folder. */
  String name() {
    return Arg.of(program).baseName().text();
  }

  /** The same phrase without a leading {@code python -m}. */
  Phrase unwrapped() {
    boolean module =
        Aliases.program(name()).equals("python") && words.size() > 1 && words.get(0).equals("-m");
    return module && !words.get(1).equals(GAP)
        ? new Phrase(variables, words.get(1), words.subList(2, words.size()))
        : this;
  }
}
