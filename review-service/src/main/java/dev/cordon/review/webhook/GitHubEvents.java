package dev.cordon.review.webhook;

import static dev.cordon.review.rest.Rest.text;

import dev.cordon.platform.document.InputError;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.review.webhook.Heard.Ignored;
import dev.cordon.review.webhook.Heard.Issue;
import dev.cordon.review.webhook.Heard.Person;
import dev.cordon.review.webhook.Heard.Place;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Reads GitHub's webhooks. An issue that is opened with a label is followed by a {@code labeled}.
 */
final class GitHubEvents {
  private GitHubEvents() {}

  static Heard read(String event, JsonNode payload) {
    String action = text(payload, "/action");
    String name = action.isEmpty() ? event : event + "." + action;
    String project = text(payload, "/repository/full_name");
    JsonNode item = payload.path(event.startsWith("pull_request") ? "pull_request" : "issue");
    boolean pull = event.startsWith("pull_request") || item.has("pull_request");
    Place place = new Place(project, item.path("number").asLong(0), pull);
    Person by = new Person(text(payload, "/sender/login"), text(payload, "/sender/id"));
    Issue issue = new Issue(text(item, "/title"), text(item, "/body"), text(item, "/html_url"));
    String label = text(payload, "/label/name");
    Heard heard =
        switch (name) {
          case "issues.labeled" ->
              Ask.labelled(
                  place, label + " " + text(item, "/updated_at"), by, issue, List.of(label));
          case "issue_comment.created" ->
              Ask.commented(
                  place,
                  text(payload, "/comment/id"),
                  by,
                  issue,
                  text(payload, "/comment/body"),
                  "");
          case "pull_request_review.submitted" -> review(place, by, issue, payload.path("review"));
          case "pull_request_review_comment.created" ->
              new Ignored("a comment on a line is read with its review");
          case "pull_request.closed", "pull_request.reopened" ->
              new Heard.PullChanged(project, place.number());
          default -> new Ignored("the event " + InputError.quote(name) + " asks for nothing");
        };
    if (!(heard instanceof Ask ask)) {
      return heard;
    }
    if (text(item, "/state").equals("closed")) {
      return new Ignored("it is closed");
    }
    return ask.labels().isEmpty() && text(payload, "/sender/type").equals("Bot")
        ? new Ignored("the comment is a bot's")
        : ask;
  }

  private static Heard review(Place place, Person by, Issue issue, JsonNode review) {
    long id = review.path("id").asLong(0);
    return text(review, "/state").equalsIgnoreCase("approved")
        ? new Ignored("the review approves")
        : new Ask(place, "review " + id, by, issue, List.of(), text(review, "/body"), "", id);
  }
}
