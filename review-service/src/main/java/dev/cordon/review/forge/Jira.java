package dev.cordon.review.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.review.markup.Markup;
import dev.cordon.review.rest.Endpoint;
import dev.cordon.review.rest.Rest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Version 2 of Jira's API, which Cloud and Data Center share and which takes wiki markup. */
public final class Jira {
  private static final int MAX_COMMENTS = 10_000;

  /**
   * Where Jira is, and how to log in.
   *
   * @param username with an API token, on Cloud; none for a personal access token
   */
  public record Site(URI url, Optional<String> username, SecretFile token, Optional<Path> caFile) {
    private String authorization() {
      return username
          .map(name -> (name + ":" + token.token()).getBytes(UTF_8))
          .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair))
          .orElseGet(() -> "Bearer " + token.token());
    }
  }

  private final Rest api;

  public Jira(Site site, InstantSource clock) {
    api =
        new Rest(
            new Endpoint(site.caFile(), clock),
            site.url() + "/rest/api/2",
            () -> Map.of("Authorization", site.authorization(), "Accept", "application/json"));
  }

  public String description(String key) throws IOException, InterruptedException {
    return Rest.text(
        api.get("/issue/" + Rest.encode(key) + "?fields=description"), "/fields/description");
  }

  /** Cloud knows a user by account id, and Data Center, which has none, by name. */
  public List<String> groupsOf(String name, String accountId)
      throws IOException, InterruptedException {
    String who =
        accountId.isEmpty()
            ? "username=" + Rest.encode(name)
            : "accountId=" + Rest.encode(accountId);
    return api.find("/user?expand=groups&" + who).stream()
        .flatMap(user -> user.at("/groups/items").valueStream())
        .map(group -> Rest.text(group, "/name"))
        .toList();
  }

  public Comments on(String key) {
    String path = "/issue/" + Rest.encode(key) + "/comment";
    return new Comments() {
      @Override
      public Markup markup() {
        return Markup.JIRA;
      }

      @Override
      public List<String> read() throws IOException, InterruptedException {
        List<String> texts = new ArrayList<>();
        while (true) {
          JsonNode page = api.get(path + "?maxResults=100&startAt=" + texts.size());
          page.path("comments").forEach(comment -> texts.add(Rest.text(comment, "/body")));
          if (page.path("comments").isEmpty()
              || texts.size() >= Math.min(page.path("total").asInt(0), MAX_COMMENTS)) {
            return texts;
          }
        }
      }

      @Override
      public void post(String text) throws IOException, InterruptedException {
        api.post(path, Map.of("body", text));
      }
    };
  }
}
