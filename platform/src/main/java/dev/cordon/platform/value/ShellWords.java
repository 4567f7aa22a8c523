package dev.cordon.platform.value;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a program's words as the Bash text that means exactly them. */
public final class ShellWords {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private ShellWords() {}

  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }

  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /**
   * A command as people give it: one word is Bash text, and several are a program's exact words.
   */
  public static String command(List<String> words) {
    return words.size() == 1 ? words.get(0) : join(words);
  }
}
