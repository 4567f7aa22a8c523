package dev.cordon.policy.shell;

import dev.cordon.policy.shell.Word.Part;
import dev.cordon.policy.shell.Word.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brace expansion, by which {@code {git,push}} is two words. */
public final class Braces {
  private static final int LONGEST_RANGE = 256;
  private static final Part OPEN = new Text("{", false);
  private static final Part CLOSE = new Text("}", false);
  private static final Part COMMA = new Text(",", false);
  private static final Part SOME_NUMBER = new Word.Arithmetic(Word.EMPTY);
  private static final Pattern RANGE =
      Pattern.compile(
          "(?:([-+]?\\d{1,18})\\.\\.([-+]?\\d{1,18})|([a-zA-Z])\\.\\.([a-zA-Z]))(?:\\.\\.[-+]?(\\d{1,18}))?");

  private final Budget budget;
  private final List<Word> words = new ArrayList<>();

  private Braces(Budget budget) {
    this.budget = budget;
  }

  /** The words that Bash makes of one. A long range of numbers gives one unknown number. */
  public static List<Word> expand(Word word, Budget budget) {
    if (word.parts().stream()
        .noneMatch(p -> p instanceof Text t && !t.quoted() && t.text().contains("{"))) {
      return List.of(word);
    }
    List<Part> atoms = new ArrayList<>();
    for (Part part : word.parts()) {
      if (part instanceof Text text && !text.quoted()) {
        text.text().chars().forEach(c -> atoms.add(new Text(String.valueOf((char) c), false)));
      } else {
        atoms.add(part);
      }
    }
    Braces braces = new Braces(budget);
    braces.expand(atoms);
    return braces.words;
  }

  private void expand(List<Part> atoms) {
    atoms.forEach(atom -> budget.spend(atom instanceof Text text ? 8 + text.text().length() : 8));
    for (int open = 0; open < atoms.size(); open++) {
      boolean starts = atoms.get(open).equals(OPEN) && !(open == 0 && atoms.indexOf(CLOSE) == 1);
      if (starts && expandAt(atoms, open)) {
        return;
      }
    }
    Parts parts = new Parts();
    atoms.forEach(parts::add);
    if (!atoms.isEmpty()) {
      words.add(parts.word());
    }
  }

  /** A closing brace counts only once a comma or a range has come before it. */
  private boolean expandAt(List<Part> atoms, int open) {
    List<List<Part>> choices = new ArrayList<>();
    int depth = 0;
    int from = open + 1;
    for (int at = from; at < atoms.size(); at++) {
      budget.spend(1);
      Part atom = atoms.get(at);
      if (atom.equals(OPEN) || (atom.equals(CLOSE) && depth > 0)) {
        depth += atom.equals(OPEN) ? 1 : -1;
      } else if (atom.equals(COMMA) && depth == 0) {
        choices.add(atoms.subList(from, at));
        from = at + 1;
      } else if (atom.equals(CLOSE)) {
        List<Part> last = atoms.subList(from, at);
        choices.addAll(choices.isEmpty() ? range(last) : List.of(last));
        if (!choices.isEmpty()) {
          fanOut(atoms.subList(0, open), choices, atoms.subList(at + 1, atoms.size()));
          return true;
        }
      }
    }
    return false;
  }

  private void fanOut(List<Part> before, List<List<Part>> choices, List<Part> after) {
    budget.enter();
    for (List<Part> choice : choices) {
      List<Part> atoms = new ArrayList<>(before);
      atoms.addAll(choice);
      atoms.addAll(after);
      expand(atoms);
    }
    budget.leave();
  }

  private List<List<Part>> range(List<Part> inside) {
    budget.spend(inside.size());
    Matcher range = RANGE.matcher(new Word(inside).bare().orElse(""));
    if (!range.matches()) {
      return List.of();
    }
    boolean letters = range.group(1) == null;
    long first = letters ? range.group(3).charAt(0) : Long.parseLong(range.group(1));
    long last = letters ? range.group(4).charAt(0) : Long.parseLong(range.group(2));
    long step = range.group(5) == null ? 1 : Math.max(1, Long.parseLong(range.group(5)));
    long count = Math.abs(last - first) / step + 1;
    if (letters && Character.isLowerCase((char) first) != Character.isLowerCase((char) last)) {
      throw new TooComplex("a range from one case to the other makes a backtick and a backslash");
    }
    if (count > LONGEST_RANGE) {
      return List.of(List.of(SOME_NUMBER));
    }
    String format = letters ? "%c" : numberFormat(range.group(1), range.group(2));
    List<List<Part>> items = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      long item = first + (first <= last ? i : -i) * step;
      Object shown = letters ? (Object) (char) item : (Object) item;
      items.add(List.of(new Text(String.format(Locale.ROOT, format, shown), true)));
    }
    return items;
  }

  private static String numberFormat(String first, String last) {
    boolean padded = first.matches("-?0\\d+") || last.matches("-?0\\d+");
    return padded ? "%0" + Math.max(first.length(), last.length()) + "d" : "%d";
  }
}
