package dev.cordon.workspace.tree;

import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warnings for an event: the first few, each cut short, and a count of the rest. */
public final class Warnings {
  private static final int KEPT = 30;
  private static final int LONGEST = 400;

  private final Set<String> kept = new LinkedHashSet<>();
  private final HeldBack heldBack;
  private int dropped;

  /** For files that no command has written. */
  public Warnings() {
    this(new HeldBack(Masker.of(Map.of())));
  }

  public Warnings(HeldBack heldBack) {
    this.heldBack = heldBack;
  }

  /**
   * The files that are left out for a secret. They are never among the warnings that are dropped.
   */
  public HeldBack heldBack() {
    return heldBack;
  }

  public synchronized void add(String text) {
    if (kept.size() == KEPT) {
      dropped++;
    } else {
      kept.add(Excerpt.of(heldBack.mask(text), LONGEST));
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
