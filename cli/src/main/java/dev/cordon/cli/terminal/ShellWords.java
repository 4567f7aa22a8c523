package dev.cordon.cli.terminal;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words as a shell would need them typed. */
public final class ShellWords {
  private static final Pattern BARE = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

  private ShellWords() {}

  public static String quote(String word) {
    return BARE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** One word is Bash text as it stands. Several are a program and its exact arguments. */
  public static String command(List<String> words) {
    return words.size() == 1
        ? words.get(0)
        : words.stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }
}
