package dev.cordon.policy.shell;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code $'...'}, in which escapes can spell any program's name. */
final class AnsiC {
  private static final String NAMES = "abeEfnrtv\\'\"?";
  private static final String MEANINGS = "\007\b\033\033\f\n\r\t\013\\'\"?";
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\([0-7]{1,3}|x\\{\\p{XDigit}*+}?|x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4}"
              + "|U\\p{XDigit}{1,8}|c\\\\\\\\|c.|.)",
          Pattern.DOTALL);

  private AnsiC() {}

  /** Reads what follows the opening quote. As in Bash, a NUL ends the value. */
  static String read(Cursor in) {
    StringBuilder written = new StringBuilder();
    for (char c = in.nextRaw(); c != '\''; c = in.nextRaw()) {
      if (c == Cursor.END) {
        throw in.expected("a closing single quote");
      }
      written.append(c);
      if (c == '\\') {
        written.append(in.nextRaw());
      }
    }
    String text =
        ESCAPE.matcher(written).replaceAll(escape -> Matcher.quoteReplacement(decode(escape)));
    return text.indexOf('\0') < 0 ? text : text.substring(0, text.indexOf('\0'));
  }

  private static String decode(MatchResult match) {
    String escape = match.group(1);
    char kind = escape.charAt(0);
    if (kind >= '0' && kind <= '7') {
      return Character.toString(Integer.parseInt(escape, 8) & 0xFF);
    }
    if (escape.length() == 1 || "cxuU".indexOf(kind) < 0) {
      int named = NAMES.indexOf(kind);
      return named < 0 ? match.group() : MEANINGS.substring(named, named + 1);
    }
    if (kind == 'c') {
      return Character.toString(escape.charAt(1) == '?' ? 0x7F : escape.charAt(1) & 0x1F);
    }
    String digits = "00" + escape.substring(1).replaceAll("[{}]", "");
    long code = Long.parseLong(kind == 'x' ? digits.substring(digits.length() - 2) : digits, 16);
    if (code > Integer.MAX_VALUE) {
      return "";
    }
    return Character.toString(code > Character.MAX_CODE_POINT ? 0xFFFD : (int) code);
  }
}
