package dev.cordon.system.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import dev.cordon.system.forge.MockServer.Call;
import dev.cordon.system.forge.MockServer.Reply;
import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * GitHub's REST API, version 2022-11-28, where Enterprise Server has it. Its objects and webhooks
 * are GitHub's own examples, with this project's values put in.
 */
final class MockGitHub extends MockForge {
  private static final Reply NOT_FOUND = error(404, "Not Found");

  private final Map<Long, List<JsonNode>> reviews = new ConcurrentHashMap<>();

  MockGitHub(Path folder, String project) throws IOException {
    super(folder, "github", project);
    api("GET", "", call -> new Reply(200, repository()));
    api("GET", "/pulls", this::list);
    api("POST", "/pulls", this::open);
    api(
        "GET",
        "/pulls/(\\d+)",
        call -> pull(call.number()).map(it -> new Reply(200, json(it))).orElse(NOT_FOUND));
    api(
        "GET",
        "/pulls/\\d+/reviews/(\\d+)/comments",
        call -> page(call, reviews.getOrDefault((long) call.number(), List.of()), 30));
    api("GET", "/issues/(\\d+)", call -> new Reply(200, issue(call.number())));
    api(
        "GET",
        "/issues/(\\d+)/comments",
        call -> page(call, comments(call.number()).stream().map(MockGitHub::comment).toList(), 30));
    api("POST", "/issues/(\\d+)/comments", this::post);
    api("POST", "/statuses/(\\w+)", this::status);
    api("GET", "/collaborators/([^/]+)/permission", MockGitHub::permission);
  }

  static Reply error(int status, String message) {
    return new Reply(
        status,
        Map.of(
            "message",
            message,
            "documentation_url",
            "https://docs.github.com/rest",
            "status",
            "" + status));
  }

  /** Makes an App's key as GitHub hands it out, in PKCS #1. From then on only the App gets in. */
  void installApp(Path keyFile) throws IOException, GeneralSecurityException {
    Path folder = keyFile.getParent();
    Programs.run(folder, "openssl", "genrsa", "-traditional", "-out", keyFile.toString(), "2048");
    Programs.run(
        folder,
        "openssl",
        "rsa",
        "-in",
        keyFile.toString(),
        "-pubout",
        "-outform",
        "DER",
        "-out",
        "app.der");
    PublicKey key =
        KeyFactory.getInstance("RSA")
            .generatePublic(new X509EncodedKeySpec(Files.readAllBytes(folder.resolve("app.der"))));
    Reply refused = error(401, "A JSON web token could not be decoded");
    tokens.clear();
    http.route(
        "GET /api/v3/repos/" + project + "/installation",
        call -> isApp(call, key) ? new Reply(200, Map.of("id", 55, "app_id", 42)) : refused);
    http.route(
        "POST /api/v3/app/installations/55/access_tokens",
        call -> {
          if (!isApp(call, key)) {
            return refused;
          }
          String token = "installation-" + nextId();
          tokens.add(token);
          return new Reply(
              201, Map.of("token", token, "expires_at", Instant.now().plusSeconds(3600)));
        });
  }

  /** A developer submits a review with one comment on a line. */
  Hooks.Hook reviewHook(Pull pull, String text, String path, int line, String remark) {
    long id = nextId();
    ObjectNode comment =
        Hooks.example("pull_request_review_comment", "created").withObject("/comment");
    reviews.put(id, List.of(comment.put("path", path).put("line", line).put("body", remark)));
    ObjectNode payload = Hooks.example("pull_request_review", "submitted");
    payload.withObject("/review").put("id", id).put("state", "changes_requested").put("body", text);
    return hook("pull_request_review", DEVELOPER, payload.set("pull_request", json(pull)));
  }

  Hooks.Hook signed(String event, String body) {
    return new Hooks.Hook(
        hookUrl(),
        Map.of(
            "X-GitHub-Event", event,
            "X-GitHub-Delivery", UUID.randomUUID().toString(),
            "X-Hub-Signature-256", Hooks.hubSignature(body)),
        body);
  }

  @Override
  String hookSecret() {
    return Hooks.KEY;
  }

  @Override
  Hooks.Hook labelHook(String user, String label, int issue, String title, String text) {
    ObjectNode payload = Hooks.example("issues", "labeled");
    payload.withObject("/label").put("name", label);
    String now = Instant.ofEpochSecond(1_700_000_000 + nextId()).toString();
    payload.set("issue", issue(issue).put("title", title).put("body", text).put("updated_at", now));
    return hook("issues", user, payload);
  }

  @Override
  Hooks.Hook commentHook(String user, int number, String text) {
    ObjectNode payload = Hooks.example("issue_comment", "created");
    return hook(
        "issue_comment", user, payload.set("issue", issue(number)).set("comment", comment(text)));
  }

  @Override
  Hooks.Hook stateHook(Pull pull) {
    ObjectNode payload = Hooks.example("pull_request", pull.isOpen() ? "reopened" : "closed");
    return hook(
        "pull_request",
        DEVELOPER,
        payload.put("number", pull.number).set("pull_request", json(pull)));
  }

  @Override
  Reply rateLimit() {
    return new Reply(
        403,
        error(403, "API rate limit exceeded").body(),
        Map.of(
            "x-ratelimit-remaining",
            "0",
            "x-ratelimit-reset",
            "" + (Instant.now().getEpochSecond() + 1)));
  }

  @Override
  String protection() {
    return "error: GH006: Protected branch update failed";
  }

  private void api(String method, String path, Function<Call, Reply> route) {
    http.route(
        method + " /api/v3/repos/" + project + path,
        call -> {
          if (!call.header("X-GitHub-Api-Version").matches("|2022-11-28")) {
            return error(400, "Bad Request");
          }
          return isAuthorised(call) ? route.apply(call) : error(401, "Bad credentials");
        });
  }

  /** A {@code head} with no owner filters nothing. */
  private Reply list(Call call) {
    String state = call.query().getOrDefault("state", "open");
    String head = call.query().getOrDefault("head", "");
    String owner = project.substring(0, project.indexOf('/'));
    return page(
        call,
        pulls.stream()
            .filter(pull -> state.equals("all") || state.equals("open") == pull.isOpen())
            .filter(pull -> !head.contains(":") || head.equals(owner + ":" + pull.branch))
            .map(pull -> json(pull).without(List.of("merged", "merged_by", "mergeable")))
            .toList(),
        30);
  }

  private Reply open(Call call) {
    for (String field : List.of("base", "head")) {
      if (tip(call.field(field)).isEmpty()) {
        return invalid(Map.of("resource", "PullRequest", "field", field, "code", "invalid"));
      }
    }
    if (call.field("title").isBlank()
        || call.field("title").length() > 256
        || call.field("body").length() > 65_536) {
      return invalid(Map.of("resource", "Issue", "code", "invalid"));
    }
    if (openFrom(call.field("head")).isPresent()) {
      String message = "A pull request already exists for " + call.field("head") + ".";
      return invalid(Map.of("resource", "PullRequest", "code", "custom", "message", message));
    }
    boolean draft = call.json().path("draft").asBoolean(false);
    return new Reply(
        201,
        json(
            add(
                call.field("head"),
                call.field("base"),
                call.field("title"),
                call.field("body"),
                draft)));
  }

  private Reply post(Call call) {
    if (call.field("body").isBlank() || call.field("body").length() > 65_536) {
      return invalid(Map.of("resource", "IssueComment", "field", "body", "code", "invalid"));
    }
    comments(call.number()).add(call.field("body"));
    return new Reply(201, comment(call.field("body")));
  }

  private Reply status(Call call) {
    if (!hasCommit(call.parts().get(0))
        || !Set.of("error", "failure", "pending", "success").contains(call.field("state"))
        || call.field("description").length() > 140) {
      return invalid(Map.of("resource", "Status", "code", "invalid"));
    }
    statuses.put(call.parts().get(0), call.json());
    return new Reply(201, ((ObjectNode) call.json()).put("id", nextId()));
  }

  /** Anyone may read a public repository, and {@code permission} calls a triager a reader. */
  private static Reply permission(Call call) {
    String user = call.parts().get(0);
    String role = user.equals(STRANGER) ? "read" : user.equals(REPORTER) ? "triage" : "write";
    return new Reply(
        200,
        Map.of(
            "permission",
            role.equals("write") ? role : "read",
            "role_name",
            role,
            "user",
            user(user)));
  }

  private static Reply invalid(Map<String, String> error) {
    return new Reply(
        422,
        Map.of(
            "message",
            "Validation Failed",
            "errors",
            List.of(error),
            "documentation_url",
            "https://docs.github.com/rest"));
  }

  private static boolean isApp(Call call, PublicKey key) {
    String[] jwt = call.header("Authorization").substring("Bearer ".length()).split("\\.", -1);
    try {
      Signature rsa = Signature.getInstance("SHA256withRSA");
      rsa.initVerify(key);
      rsa.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
      JsonNode claims = Json.MAPPER.readTree(Base64.getUrlDecoder().decode(jwt[1]));
      long now = Instant.now().getEpochSecond();
      long left = claims.get("exp").asLong() - now;
      return rsa.verify(Base64.getUrlDecoder().decode(jwt[2]))
          && claims.get("iss").asString().equals("42")
          && claims.get("iat").asLong() <= now
          && left > 0
          && left <= 600;
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private Hooks.Hook hook(String event, String user, ObjectNode payload) {
    return signed(
        event, payload.set("repository", repository()).set("sender", user(user)).toString());
  }

  private ObjectNode repository() {
    return Hooks.example("issues", "labeled")
        .withObject("/repository")
        .put("full_name", project)
        .put("default_branch", "main");
  }

  private static ObjectNode user(String login) {
    return Hooks.example("issues", "labeled").withObject("/sender").put("login", login);
  }

  private static ObjectNode comment(String text) {
    return Hooks.example("issue_comment", "created")
        .withObject("/comment")
        .put("id", nextId())
        .put("body", text);
  }

  private ObjectNode issue(int number) {
    ObjectNode issue = Hooks.example("issues", "labeled").withObject("/issue");
    issue.put("number", number).put("html_url", http.url() + "/" + project + "/issues/" + number);
    pull(number)
        .ifPresent(
            pull -> {
              issue.put("state", pull.isOpen() ? "open" : "closed");
              issue.set("closed_by", pull.isOpen() ? null : user(DEVELOPER));
              issue.putObject("pull_request").put("html_url", urlOf(pull));
            });
    return issue;
  }

  private String urlOf(Pull pull) {
    return http.url() + "/" + project + "/pull/" + pull.number;
  }

  /** One that is not merged keeps the example's {@code merge_commit_sha}, as a trial merge's. */
  private ObjectNode json(Pull pull) {
    ObjectNode json = Hooks.example("pull_request", "closed").withObject("/pull_request");
    String closedAt = pull.closedAt.map(Instant::toString).orElse(null);
    json.put("number", pull.number)
        .put("html_url", urlOf(pull))
        .put("state", pull.isOpen() ? "open" : "closed")
        .put("title", pull.title)
        .put("body", pull.text)
        .put("draft", pull.draft)
        .put("updated_at", Instant.now().toString())
        .put("closed_at", closedAt)
        .put("merged", pull.mergeCommit.isPresent())
        .put("merged_at", pull.mergeCommit.isPresent() ? closedAt : null)
        .set("merged_by", pull.mergeCommit.isPresent() ? user(DEVELOPER) : null);
    pull.mergeCommit.ifPresent(commit -> json.put("merge_commit_sha", commit));
    json.withObject("/head")
        .put("ref", pull.branch)
        .put("sha", headOf(pull))
        .set("repo", repository());
    json.withObject("/base").put("ref", pull.base).set("repo", repository());
    return json;
  }
}
