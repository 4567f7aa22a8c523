package dev.cordon.review.page.text;

import dev.cordon.platform.document.InputError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A page's path and parameters, from which it makes links to other views of itself. */
public record Query(String path, Map<String, String> parameters) {
  /** A parameter that cannot be used. */
  public static final class Unusable extends RuntimeException {
    public Unusable(String name, String value, String rule) {
      super(name + " cannot be " + InputError.quote(value) + "; it is " + rule);
    }
  }

  public String text(String name) {
    return parameters.getOrDefault(name, "");
  }

  public boolean is(String name, String value) {
    return text(name).equals(value);
  }

  /** A whole number from {@code least} to {@code most}, if one is given. */
  public Optional<Integer> number(String name, int least, int most) {
    String text = text(name);
    if (text.isEmpty()) {
      return Optional.empty();
    }
    long number = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : Long.MIN_VALUE;
    if (number < least || number > most) {
      throw new Unusable(name, text, "a number from " + least + " to " + most);
    }
    return Optional.of((int) number);
  }

  /** One of some constants, if one is given. */
  public <E extends Enum<E>> Optional<E> word(String name, List<E> words) {
    Optional<E> word = words.stream().filter(each -> is(name, each.name())).findFirst();
    if (word.isEmpty() && !is(name, "")) {
      throw new Unusable(name, text(name), "one of " + words);
    }
    return word;
  }

  public int page() {
    return number("page", 1, Integer.MAX_VALUE).orElse(1);
  }

  public Query with(String name, Object value) {
    Map<String, String> next = new TreeMap<>(parameters);
    next.put(name, value.toString());
    return new Query(path, next);
  }

  public Query without(String... names) {
    Query query = this;
    for (String name : names) {
      query = query.with(name, "");
    }
    return query;
  }

  public String link() {
    String query =
        new TreeMap<>(parameters)
            .entrySet().stream()
                .filter(each -> !each.getValue().isEmpty())
                .map(each -> Links.encode(each.getKey()) + "=" + Links.encode(each.getValue()))
                .collect(Collectors.joining("&"));
    return query.isEmpty() ? path : path + "?" + query;
  }

  public String link(String anchor) {
    return link() + "#" + anchor;
  }
}
