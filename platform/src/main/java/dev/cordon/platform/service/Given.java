package dev.cordon.platform.service;

import dev.cordon.platform.document.InputError;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** The settings that a process was given, by their names without {@code cordon.}. */
public final class Given {
  private final Binder binder;

  public Given(Environment environment) {
    binder = Binder.get(environment);
  }

  /** A blank value counts as none, since a template often leaves a variable empty. */
  public Optional<String> text(String name) {
    return Optional.ofNullable(binder.bind("cordon." + name, String.class).orElse(null))
        .filter(text -> !text.isBlank());
  }

  /**
   * A value that cannot be read stops the start, and is quoted, so this is not for a secret.
   *
   * @param form ends the words "it is" in that error
   */
  public <T> Optional<T> read(String name, String form, Function<String, Optional<T>> parse) {
    return text(name)
        .map(
            text ->
                parse
                    .apply(text.strip())
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                "cordon.%s cannot be %s; it is %s"
                                    .formatted(name, InputError.quote(text), form))));
  }

  /** A whole number within bounds. */
  public Optional<Integer> number(String name, int least, int most) {
    return read(
        name,
        "a whole number "
            + (most == Integer.MAX_VALUE
                ? "above " + (least - 1)
                : "from " + least + " to " + most),
        text ->
            Optional.of(text)
                .filter(digits -> digits.matches("[0-9]{1,9}"))
                .map(Integer::valueOf)
                .filter(number -> number >= least && number <= most));
  }

  /** Every value under a whole prefix, such as {@code cordon.nodes}, by the rest of its name. */
  public Map<String, String> under(String prefix) {
    return binder.bind(prefix, Bindable.mapOf(String.class, String.class)).orElseGet(Map::of);
  }
}
