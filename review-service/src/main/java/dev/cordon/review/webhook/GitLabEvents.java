package dev.cordon.review.webhook;

import static dev.cordon.review.rest.Rest.text;

import dev.cordon.platform.document.InputError;
import dev.cordon.review.rest.Rest;
import dev.cordon.review.webhook.Heard.Ask;
import dev.cordon.review.webhook.Heard.Ignored;
import dev.cordon.review.webhook.Heard.Issue;
import dev.cordon.review.webhook.Heard.Person;
import dev.cordon.review.webhook.Heard.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reads GitLab's webhooks. */
final class GitLabEvents {
  private GitLabEvents() {}

  static Heard read(JsonNode payload) {
    String kind = text(payload, "/object_kind");
    JsonNode subject = payload.path("object_attributes");
    String action = text(subject, "/action");
    if (subject.path("confidential").asBoolean(false)
        || subject.path("internal").asBoolean(false)
        || payload.at("/issue/confidential").asBoolean(false)) {
      return new Ignored("it is confidential, and a merge request would show it");
    }
    if (kind.equals("issue") && Set.of("open", "update").contains(action)) {
      return labelled(payload, subject, action.equals("open"));
    }
    if (kind.equals("note") && Set.of("create", "").contains(action)) {
      return commented(payload, subject);
    }
    if (kind.equals("merge_request") && Set.of("merge", "close", "reopen").contains(action)) {
      Place place = place(payload, subject, true);
      return new Heard.PullChanged(place.project(), place.number());
    }
    return new Ignored(
        "the event " + InputError.quote((kind + " " + action).strip()) + " asks for nothing");
  }

  private static Heard labelled(JsonNode payload, JsonNode item, boolean opened) {
    List<String> added =
        new ArrayList<>(titles(payload.at(opened ? "/labels" : "/changes/labels/current")));
    added.removeAll(titles(payload.at("/changes/labels/previous")));
    if (added.isEmpty() || isClosed(item)) {
      return new Ignored(added.isEmpty() ? "no label was added" : "it is closed");
    }
    String occasion = added + " " + text(item, "/updated_at");
    return Ask.labelled(place(payload, item, false), occasion, person(payload), issue(item), added);
  }

  private static Heard commented(JsonNode payload, JsonNode note) {
    boolean pull = text(note, "/noteable_type").equals("MergeRequest");
    if (!pull && !text(note, "/noteable_type").equals("Issue")) {
      return new Ignored("the comment is on no issue or merge request");
    }
    JsonNode item = payload.path(pull ? "merge_request" : "issue");
    Person by = person(payload);
    if (isClosed(item)) {
      return new Ignored("it is closed");
    }
    if (note.path("system").asBoolean(false)
        || by.login().matches("(?:project|group)_\\d+_bot.*|service_account_.*")) {
      return new Ignored("the comment is a bot's");
    }
    String line =
        Rest.first(note, "/position/new_path", "/position/old_path").orElse("")
            + Rest.first(note, "/position/new_line", "/position/old_line")
                .map(":"::concat)
                .orElse("");
    return Ask.commented(
        place(payload, item, pull), text(note, "/id"), by, issue(item), text(note, "/note"), line);
  }

  private static boolean isClosed(JsonNode item) {
    return Set.of("closed", "merged").contains(text(item, "/state"));
  }

  private static List<String> titles(JsonNode labels) {
    return labels.valueStream().map(label -> text(label, "/title")).toList();
  }

  private static Place place(JsonNode payload, JsonNode item, boolean pull) {
    return new Place(
        text(payload, "/project/path_with_namespace"), item.path("iid").asLong(0), pull);
  }

  private static Person person(JsonNode payload) {
    return new Person(text(payload, "/user/username"), text(payload, "/user/id"));
  }

  private static Issue issue(JsonNode item) {
    return new Issue(text(item, "/title"), text(item, "/description"), text(item, "/url"));
  }
}
