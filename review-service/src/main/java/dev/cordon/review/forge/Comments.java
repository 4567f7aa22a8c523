package dev.cordon.review.forge;

import dev.cordon.review.markup.Markup;
import java.io.IOException;
import java.util.List;

/** The comments on an issue or a pull request. */
public interface Comments {
  Markup markup();

  List<String> read() throws IOException, InterruptedException;

  void post(String text) throws IOException, InterruptedException;

  /** Posts a comment, unless an earlier try for the same occasion got through. */
  default void postOnce(String occasion, String text) throws IOException, InterruptedException {
    String mark = Markup.markOf(occasion);
    if (read().stream().noneMatch(comment -> comment.contains(mark))) {
      post(markup().marked(mark, text));
    }
  }
}
