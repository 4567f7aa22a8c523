package dev.cordon.policy.survey;

/** Matches text against a pattern without backtracking further than the last wildcard. */
public final class Wildcards {
  private Wildcards() {}

  /** Whether {@code text} fits, where {@code any} stands for any characters and ? for one. */
  public static boolean match(String pattern, char any, String text) {
    int p = 0;
    int t = 0;
    int star = -1;
    int resume = 0;
    while (t < text.length()) {
      if (p < pattern.length() && pattern.charAt(p) == any) {
        star = p++;
        resume = t;
      } else if (p < pattern.length()
          && (pattern.charAt(p) == text.charAt(t) || pattern.charAt(p) == '?')) {
        p++;
        t++;
      } else if (star >= 0) {
        p = star + 1;
        t = ++resume;
      } else {
        return false;
      }
    }
    return pattern.chars().skip(p).allMatch(c -> c == any);
  }
}
