package dev.cordon.platform.secret;

import java.util.List;
import java.util.stream.Stream;

/** A kind of token that is known by its prefix, whoever it belongs to. */
record TokenShape(String prefix, int least, String marks) implements Needle {
  private static final int LONGEST = 1024;

  static final List<Needle> KNOWN =
      Stream.of(
              shapes(36, "", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "npm_"),
              shapes(16, "", "AKIA", "ASIA"),
              shapes(24, "", "sk_live_", "rk_live_"),
              shapes(
                  20,
                  "_-",
                  "github_pat_",
                  "glpat-",
                  "xoxb-",
                  "xoxp-",
                  "sk-ant-",
                  "sk-proj-",
                  "pypi-AgE"),
              shapes(35, "_-", "AIza"))
          .flatMap(List::stream)
          .toList();

  private static List<Needle> shapes(int least, String marks, String... prefixes) {
    return Stream.of(prefixes).<Needle>map(prefix -> new TokenShape(prefix, least, marks)).toList();
  }

  static boolean isLetterOrDigit(byte b) {
    return b > 0 && Character.isLetterOrDigit(b);
  }

  @Override
  public String name() {
    return "token";
  }

  @Override
  public boolean canStartWith(byte first) {
    return first == prefix.charAt(0);
  }

  @Override
  public int harmless() {
    return prefix.length() + MOST_HARMLESS;
  }

  @Override
  public int match(byte[] bytes, int from, int to, boolean last, boolean inWord) {
    if (inWord) {
      return NO;
    }
    int length = 0;
    while (from + length < to && length < LONGEST && fits(bytes[from + length], length)) {
      length++;
    }
    if (from + length == to && !last) {
      return MORE;
    }
    return length >= prefix.length() + least ? from + length : NO;
  }

  private boolean fits(byte b, int index) {
    return index < prefix.length()
        ? b == prefix.charAt(index)
        : isLetterOrDigit(b) || marks.indexOf(b) >= 0;
  }
}
