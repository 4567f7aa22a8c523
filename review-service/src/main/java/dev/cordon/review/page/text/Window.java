package dev.cordon.review.page.text;

import java.util.ArrayList;
import java.util.List;

/** Keeps one page of a list that goes by, and counts the rest. */
public final class Window<T> {
  private final int wanted;
  private final int size;
  private final List<T> items = new ArrayList<>();
  private int number = 1;
  private int total;

  /** It keeps the page with that number, or the last one if there are fewer. */
  public Window(int wanted, int size) {
    this.wanted = wanted;
    this.size = size;
  }

  public void add(T item) {
    int page = total++ / size + 1;
    if (page > wanted) {
      return;
    }
    if (page > number) {
      items.clear();
      number = page;
    }
    items.add(item);
  }

  public Paged<T> page() {
    return new Paged<>(List.copyOf(items), number, size, total);
  }
}
