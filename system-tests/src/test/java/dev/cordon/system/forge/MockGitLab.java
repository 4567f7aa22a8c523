package dev.cordon.system.forge;

import dev.cordon.platform.json.Json;
import dev.cordon.system.forge.MockServer.Call;
import dev.cordon.system.forge.MockServer.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** Version 4 of GitLab's REST API, and its webhooks with a signing token. */
final class MockGitLab extends MockForge {
  private static final List<String> USERS = List.of(STRANGER, REPORTER, DEVELOPER);
  private static final Reply NOT_FOUND = new Reply(404, Map.of("message", "404 Not found"));
  private static final String NOTES = "/(issues|merge_requests)/(\\d+)/notes";

  MockGitLab(Path folder) throws IOException {
    super(folder, "gitlab", "acme/web/shop");
    api("GET", "", call -> new Reply(200, projectJson()));
    api("GET", "/merge_requests", this::list);
    api("POST", "/merge_requests", this::open);
    api(
        "GET",
        "/merge_requests/(\\d+)",
        call -> pull(call.number()).map(it -> new Reply(200, json(it))).orElse(NOT_FOUND));
    api("GET", NOTES, this::notes);
    api("POST", NOTES, this::notes);
    api("POST", "/statuses/(\\w+)", this::status);
    api("GET", "/members/all/(\\d+)", MockGitLab::member);
  }

  @Override
  String hookSecret() {
    return Hooks.SIGNING_TOKEN;
  }

  @Override
  Hooks.Hook labelHook(String user, String label, int issue, String title, String text) {
    ObjectNode item =
        issue(issue).put("title", title).put("description", text).put("action", "update");
    Map<String, String> old = Map.of("title", "bug");
    List<Object> labels = List.of(old, Map.of("title", label));
    return hook(
        "Issue Hook",
        user,
        Map.of(
            "object_kind",
            "issue",
            "object_attributes",
            item,
            "labels",
            labels,
            "changes",
            Map.of("labels", Map.of("previous", List.of(old), "current", labels))));
  }

  @Override
  Hooks.Hook commentHook(String user, int number, String text) {
    boolean onPull = pull(number).isPresent();
    return hook(
        "Note Hook",
        user,
        Map.of(
            "object_kind",
            "note",
            "object_attributes",
            Map.of(
                "id",
                nextId(),
                "note",
                text,
                "noteable_type",
                onPull ? "MergeRequest" : "Issue",
                "system",
                false,
                "action",
                "create"),
            onPull ? "merge_request" : "issue",
            pull(number).map(this::json).orElseGet(() -> issue(number))));
  }

  @Override
  Hooks.Hook stateHook(Pull pull) {
    String action = pull.isOpen() ? "reopen" : pull.mergeCommit.isPresent() ? "merge" : "close";
    return hook(
        "Merge Request Hook",
        DEVELOPER,
        Map.of(
            "object_kind", "merge_request", "object_attributes", json(pull).put("action", action)));
  }

  @Override
  Reply rateLimit() {
    return new Reply(429, "Retry later", Map.of("Retry-After", "1", "RateLimit-Remaining", "0"));
  }

  @Override
  String protection() {
    return "GitLab: You are not allowed to push code to protected branches on this project.";
  }

  private void api(String method, String path, Function<Call, Reply> route) {
    http.route(
        method + " /api/v4/projects/" + project.replace("/", "%2F") + path,
        call ->
            isAuthorised(call)
                ? route.apply(call)
                : new Reply(401, Map.of("message", "401 Unauthorized")));
  }

  private Reply list(Call call) {
    String state = call.query().getOrDefault("state", "all");
    return page(
        call,
        pulls.stream()
            .filter(
                pull -> pull.branch.equals(call.query().getOrDefault("source_branch", pull.branch)))
            .filter(pull -> state.equals("all") || state.equals(stateOf(pull)))
            .map(this::json)
            .toList(),
        20);
  }

  private Reply open(Call call) {
    for (String field : List.of("source_branch", "target_branch", "title")) {
      if (call.field(field).isBlank()) {
        return new Reply(400, Map.of("error", field + " is missing"));
      }
    }
    String branch = call.field("source_branch");
    if (tip(branch).isEmpty()) {
      return new Reply(400, Map.of("message", Map.of("source_branch", List.of("does not exist"))));
    }
    if (openFrom(branch).isPresent()) {
      return new Reply(
          409,
          Map.of(
              "message",
              List.of("Another open merge request already exists for this source branch")));
    }
    String title = call.field("title");
    boolean draft = title.matches("(?i)(?:draft:|\\[draft]|\\(draft\\)).*");
    return new Reply(
        201,
        json(add(branch, call.field("target_branch"), title, call.field("description"), draft)));
  }

  private Reply notes(Call call) {
    int number = Integer.parseInt(call.parts().get(1));
    if (call.parts().get(0).equals("merge_requests") != pull(number).isPresent()) {
      return NOT_FOUND;
    }
    Function<String, Object> note = text -> Map.of("id", nextId(), "body", text, "system", false);
    if (call.line().startsWith("GET")) {
      return page(call, comments(number).stream().map(note).toList(), 20);
    }
    comments(number).add(call.field("body"));
    return new Reply(201, note.apply(call.field("body")));
  }

  private Reply status(Call call) {
    if (!Set.of("pending", "running", "success", "failed", "canceled", "skipped")
        .contains(call.field("state"))) {
      return new Reply(400, Map.of("error", "state does not have a valid value"));
    }
    if (!hasCommit(call.parts().get(0))) {
      return new Reply(404, Map.of("message", "404 Commit Not Found"));
    }
    statuses.put(call.parts().get(0), call.json());
    return new Reply(
        201, Map.of("id", nextId(), "sha", call.parts().get(0), "status", call.field("state")));
  }

  private static Reply member(Call call) {
    String user = USERS.get(call.number());
    return user.equals(STRANGER)
        ? NOT_FOUND
        : new Reply(200, user(user).put("access_level", user.equals(REPORTER) ? 20 : 30));
  }

  private Hooks.Hook hook(String event, String user, Map<String, Object> fields) {
    ObjectNode payload = Json.MAPPER.valueToTree(fields);
    String body = payload.set("user", user(user)).set("project", projectJson()).toString();
    String id = UUID.randomUUID().toString();
    String time = "" + Instant.now().getEpochSecond();
    return new Hooks.Hook(
        hookUrl(),
        Map.of(
            "X-Gitlab-Event", event,
            "webhook-id", id,
            "webhook-timestamp", time,
            "webhook-signature", Hooks.standardSignature(id, time, body)),
        body);
  }

  private static ObjectNode user(String name) {
    return Json.MAPPER
        .createObjectNode()
        .put("id", USERS.indexOf(name))
        .put("username", name)
        .put("state", "active");
  }

  private ObjectNode projectJson() {
    return Json.MAPPER
        .createObjectNode()
        .put("id", 3)
        .put("path_with_namespace", project)
        .put("default_branch", "main");
  }

  private ObjectNode issue(int number) {
    return Json.MAPPER
        .createObjectNode()
        .put("iid", number)
        .put("title", "The greeting is wrong")
        .putNull("description")
        .put("state", "opened")
        .put("confidential", false)
        .put("updated_at", Instant.ofEpochSecond(1_700_000_000 + nextId()).toString())
        .put("url", http.url() + "/" + project + "/-/issues/" + number);
  }

  private static String stateOf(Pull pull) {
    return pull.isOpen() ? "opened" : pull.mergeCommit.isPresent() ? "merged" : "closed";
  }

  private ObjectNode json(Pull pull) {
    String state = stateOf(pull);
    String ended = pull.closedAt.map(Instant::toString).orElse(null);
    return Json.MAPPER
        .createObjectNode()
        .put("id", 9000 + pull.number)
        .put("iid", pull.number)
        .put("web_url", http.url() + "/" + project + "/-/merge_requests/" + pull.number)
        .put("state", state)
        .put("title", pull.title)
        .put("description", pull.text)
        .put("draft", pull.draft)
        .put("source_project_id", 3)
        .put("target_project_id", 3)
        .put("source_branch", pull.branch)
        .put("target_branch", pull.base)
        .put("sha", headOf(pull))
        .putNull("merge_commit_sha")
        .put("squash_commit_sha", pull.mergeCommit.orElse(null))
        .put("updated_at", Instant.now().toString())
        .put("merged_at", state.equals("merged") ? ended : null)
        .put("closed_at", state.equals("closed") ? ended : null)
        .set("merge_user", state.equals("merged") ? user(DEVELOPER) : null)
        .set("closed_by", state.equals("closed") ? user(DEVELOPER) : null);
  }
}
