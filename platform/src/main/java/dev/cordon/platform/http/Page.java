package dev.cordon.platform.http;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Part of a list. {@code next} is what to pass as {@code after} for the rest, if there is more. */
public record Page<T>(List<T> items, Optional<String> next) {
  private static final int MAX_LIMIT = 1000;

  /** The {@code limit} of a request that gives none. */
  public static final String DEFAULT_LIMIT = "100";

  /** The page of {@code all} that follows the item whose id is {@code after}. */
  public static <T> Page<T> of(
      List<T> all, Function<T, String> id, Optional<String> after, int limit) {
    int from = after.map(last -> all.stream().map(id).toList().indexOf(last) + 1).orElse(0);
    if (after.isPresent() && from == 0) {
      throw Problem.badInput("after names nothing in this list");
    }
    List<T> items = all.subList(from, Math.min(all.size(), from + checked(limit)));
    boolean more = from + items.size() < all.size();
    return new Page<>(
        items, more ? Optional.of(id.apply(items.get(items.size() - 1))) : Optional.empty());
  }

  public static int checked(int limit) {
    if (limit < 1 || limit > MAX_LIMIT) {
      throw Problem.badInput("limit is from 1 to " + MAX_LIMIT);
    }
    return limit;
  }

  public <R> Page<R> map(Function<T, R> view) {
    return new Page<>(items.stream().map(view).toList(), next);
  }
}
