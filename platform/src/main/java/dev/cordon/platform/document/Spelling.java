package dev.cordon.platform.document;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Says which valid word was probably meant. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 64;

  private Spelling() {}

  /** Names the nearest of {@code valid}, and lists them all when none is near. */
  public static String advice(String written, Collection<String> valid) {
    if (valid.isEmpty()) {
      return "remove it";
    }
    String word =
        written.substring(0, Math.min(written.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    String nearest =
        valid.stream()
            .min(Comparator.comparingInt(each -> distance(word, each.toLowerCase(Locale.ROOT))))
            .orElseThrow();
    int near = Math.max(nearest.length() <= 3 ? 1 : 2, nearest.length() / 3);
    return distance(word, nearest.toLowerCase(Locale.ROOT)) <= near && word.length() > 3
        ? "did you mean '" + nearest + "'?"
        : "the nearest is '" + nearest + "', of: " + String.join(", ", valid);
  }

  /** Edits between two words, where swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], 1 + edits[i - 2][j - 2]);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
