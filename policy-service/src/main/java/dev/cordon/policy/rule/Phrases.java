package dev.cordon.policy.rule;

import dev.cordon.policy.shell.Budget;
import dev.cordon.policy.shell.Script;
import dev.cordon.policy.shell.Statement;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.shell.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a rule's text. It refuses any form that would look like a rule and never match. */
final class Phrases {
  private Phrases() {}

  /**
   * One phrase, or two when the text is a pipe.
   *
   * @param wildcards whether {@code *} may stand for part of a word, as it may in an exception
   * @throws IllegalArgumentException with what is wrong, for the rule's author
   */
  static List<Phrase> read(String text, boolean wildcards) {
    if (text.matches("(?s).*[\\u2010-\\u2015\\u2018-\\u201f\\u2026\\u2212\\p{Cf}\\p{Z}&&[^ ]].*")) {
      throw new IllegalArgumentException(
          "holds a typographic quote, dash, ellipsis or space; type the plain character");
    }
    Script script;
    try {
      script = Script.parse(text, new Budget());
    } catch (TooComplex e) {
      throw notARule();
    }
    if (script.error().isPresent()) {
      throw new IllegalArgumentException("does not parse: " + script.error().get());
    }
    if (script.statements().size() != 1 || text.matches("(?s)\\s*(!|time)\\s.*")) {
      throw notARule();
    }
    Statement only = script.statements().get(0);
    List<Statement> stages =
        only instanceof Statement.Pipeline pipe ? pipe.stages() : List.of(only);
    if (stages.size() > 2) {
      throw notARule();
    }
    return stages.stream().map(stage -> phrase(stage, wildcards)).toList();
  }

  private static Phrase phrase(Statement stage, boolean wildcards) {
    if (!(stage instanceof Statement.Simple command)
        || command.words().isEmpty()
        || !command.redirects().isEmpty()) {
      throw notARule();
    }
    Map<String, String> variables = new HashMap<>();
    command.assignments().forEach(each -> variables.put(each.name(), literal(each.value(), true)));
    List<String> words = command.words().stream().map(word -> literal(word, wildcards)).toList();
    if (words.get(0).isEmpty() || words.get(0).equals(Phrase.GAP)) {
      throw new IllegalArgumentException("names no program; to cover every command, set 'default'");
    }
    if (command.words().stream()
        .anyMatch(word -> word.bare().filter(w -> w.endsWith(",")).isPresent())) {
      throw new IllegalArgumentException("looks like several rules; write them as a list");
    }
    return new Phrase(variables, words.get(0), words.subList(1, words.size()));
  }

  private static String literal(Word word, boolean wildcards) {
    StringBuilder literal = new StringBuilder();
    for (Word.Part part : word.parts()) {
      if (part instanceof Word.Text text) {
        String checked = text.quoted() || wildcards ? "" : text.text().replaceFirst("/\\*$", "");
        if (checked.contains("*") || checked.matches(".*\\{.*,.*}.*")) {
          throw new IllegalArgumentException(
              "holds a pattern; a rule covers any words after its own, and '...' stands for any words");
        }
        literal.append(text.text());
      } else if (part instanceof Word.Parameter home && home.name().equals("HOME")) {
        literal.append('~');
      } else {
        throw new IllegalArgumentException("holds an expansion; write '...' for words that vary");
      }
    }
    return literal.toString();
  }

  private static IllegalArgumentException notARule() {
    return new IllegalArgumentException(
        "is not a program and its leading words, or two of those joined by '|'; write one rule for each command");
  }
}
