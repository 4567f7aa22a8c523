package dev.cordon.cli.client;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A path with parameters. */
public record Query(String path) {
  /** With one more parameter, unless it has no value. */
  public Query with(String name, @Nullable Object value) {
    return value == null
        ? this
        : new Query(
            path + (path.contains("?") ? "&" : "?") + name + "=" + Api.encode(value.toString()));
  }

  /** The items of every page. */
  public List<Json> items(Api api) {
    List<Json> items = new ArrayList<>();
    forEachPage(api::get, page -> items.addAll(page.list("items")));
    return items;
  }

  /** Asks for one page after another, each by the last one's {@code next}. */
  public void forEachPage(Function<String, Json> ask, Consumer<Json> visitor) {
    Json page = Json.NULL;
    do {
      page = ask.apply(with("after", page.has("next") ? page.text("next") : null).path());
      visitor.accept(page);
    } while (page.has("next"));
  }
}
