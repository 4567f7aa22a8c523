package dev.cordon.review.page.text;

import java.util.List;

/**
 * One page of a long list.
 *
 * @param number from 1
 */
public record Paged<T>(List<T> items, int number, int size, int total) {
  /** The page with that number, or the last one if there are fewer. */
  public static <T> Paged<T> of(List<T> all, int wanted, int size) {
    int number = Math.max(1, Math.min(wanted, (all.size() + size - 1) / size));
    int from = (number - 1) * size;
    return new Paged<>(
        all.subList(from, Math.min(all.size(), from + size)), number, size, all.size());
  }

  public int pages() {
    return Math.max(1, (total + size - 1) / size);
  }

  /** Such as "51–100 of 2,000". */
  public String range() {
    int before = (number - 1) * size;
    return Words.number(before + 1L)
        + "–"
        + Words.number((long) before + items.size())
        + " of "
        + Words.number(total);
  }
}
