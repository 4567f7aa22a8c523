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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads the webhooks of Jira Cloud, and of Data Center, where a comment is an issue's update. */
final class JiraEvents {
  private static final Pattern KEY = Pattern.compile("([A-Za-z]\\w{0,99})-(\\d{1,12})");
  private static final Set<String> LINES = Set.of("paragraph", "heading", "codeBlock", "hardBreak");

  private JiraEvents() {}

  static Heard read(JsonNode payload) {
    String event = text(payload, "/webhookEvent");
    boolean updated = event.equals("jira:issue_updated");
    boolean commented =
        event.equals("comment_created")
            || (updated && text(payload, "/issue_event_type_name").equals("issue_commented"));
    if (!commented && !updated && !event.equals("jira:issue_created")) {
      return new Ignored("the event " + InputError.quote(event) + " asks for nothing");
    }
    Matcher key = KEY.matcher(text(payload, "/issue/key"));
    if (!key.matches()) {
      return new Ignored("it names no issue");
    }
    Place place = new Place(key.group(1), Long.parseLong(key.group(2)), false);
    JsonNode fields = payload.at("/issue/fields");
    Issue issue = new Issue(text(fields, "/summary"), words(fields.path("description")), "");
    if (text(fields, "/status/statusCategory/key").equals("done")) {
      return new Ignored("it is closed");
    }
    if (commented) {
      return commented(place, issue, payload.path("comment"));
    }
    List<String> added =
        updated
            ? added(payload.at("/changelog/items"))
            : fields.path("labels").valueStream().map(label -> text(label, "")).toList();
    String occasion = updated ? text(payload, "/changelog/id") : "created";
    return added.isEmpty()
        ? new Ignored("no label was added")
        : Ask.labelled(place, occasion, person(payload.path("user")), issue, added);
  }

  private static Heard commented(Place place, Issue issue, JsonNode comment) {
    return comment.hasNonNull("visibility")
        ? new Ignored("the comment is restricted, and a pull request would show it")
        : Ask.commented(
            place,
            text(comment, "/id"),
            person(comment.path("author")),
            issue,
            words(comment.path("body")),
            "");
  }

  /** Rich text comes as wiki markup, or as a tree in Atlassian's document format. */
  private static String words(JsonNode node) {
    if (!node.isObject()) {
      return text(node, "");
    }
    String own = Rest.first(node, "/text", "/attrs/text", "/attrs/url").orElse("");
    String inner =
        node.path("content").valueStream().map(JiraEvents::words).collect(Collectors.joining());
    return own + inner + (LINES.contains(text(node, "/type")) ? "\n" : "");
  }

  /** A label holds no space, so a change lists them as words. */
  private static List<String> added(JsonNode changes) {
    List<String> added = new ArrayList<>();
    for (JsonNode change : changes) {
      if (text(change, "/field").equals("labels")) {
        added.addAll(List.of(text(change, "/toString").split(" ", -1)));
        added.removeAll(List.of((text(change, "/fromString") + " ").split(" ", -1)));
      }
    }
    return added;
  }

  /** Where there is an account id, the name is not to be relied on. */
  private static Person person(JsonNode user) {
    String id = text(user, "/accountId");
    return new Person(id.isEmpty() ? text(user, "/name") : "", id);
  }
}
