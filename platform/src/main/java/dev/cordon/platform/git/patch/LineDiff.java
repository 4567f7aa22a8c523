package dev.cordon.platform.git.patch;

import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.diff.SequenceComparator;

/**
 * Compares two texts in bounded time. Some texts take the square of their length to compare; past a
 * budget, all that lies between their common start and end is shown as replaced.
 */
final class LineDiff {
  private static final long MAX_STEPS = 50_000_000;

  private LineDiff() {}

  static EditList between(RawText before, RawText after) {
    try {
      return new HistogramDiff().diff(new Budgeted(), before, after);
    } catch (OverBudget e) {
      Edit all = new Edit(0, before.size(), 0, after.size());
      return EditList.singleton(RawTextComparator.DEFAULT.reduceCommonStartEnd(before, after, all));
    }
  }

  private static final class OverBudget extends RuntimeException {}

  /** Counts comparisons and not time, so the same texts always give the same patch. */
  private static final class Budgeted extends SequenceComparator<RawText> {
    private long steps;

    @Override
    public boolean equals(RawText a, int lineOfA, RawText b, int lineOfB) {
      if (++steps > MAX_STEPS) {
        throw new OverBudget();
      }
      return RawTextComparator.DEFAULT.equals(a, lineOfA, b, lineOfB);
    }

    @Override
    public int hash(RawText text, int line) {
      return RawTextComparator.DEFAULT.hash(text, line);
    }
  }
}
