package dev.cordon.review.forge;

import dev.cordon.review.markup.Markup;
import dev.cordon.review.rest.Rest;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** GitHub's comments and GitLab's notes differ only in their path. */
record ForgeComments(Rest api, String path) implements Comments {
  @Override
  public Markup markup() {
    return Markup.MARKDOWN;
  }

  @Override
  public List<String> read() throws IOException, InterruptedException {
    return api.list(path, "").stream().map(comment -> Rest.text(comment, "/body")).toList();
  }

  @Override
  public void post(String text) throws IOException, InterruptedException {
    api.post(path, Map.of("body", text));
  }
}
