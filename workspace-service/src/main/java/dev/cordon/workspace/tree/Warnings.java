package dev.cordon.workspace.tree;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Warnings for an event: the first few, each cut short, and a count of the rest. */
public final class Warnings {
  private static final int KEPT = 30;
  private static final int LONGEST = 400;

  private final Set<String> kept = new LinkedHashSet<>();
  private int dropped;

  public synchronized void add(String warning) {
    if (kept.size() == KEPT) {
      dropped++;
    } else if (warning.codePointCount(0, warning.length()) <= LONGEST) {
      kept.add(warning);
    } else {
      kept.add(warning.substring(0, warning.offsetByCodePoints(0, LONGEST)) + "…");
    }
  }

  public synchronized List<String> toList() {
    List<String> all = new ArrayList<>(kept);
    if (dropped > 0) {
      all.add("There are " + dropped + " more warnings.");
    }
    return all;
  }
}
