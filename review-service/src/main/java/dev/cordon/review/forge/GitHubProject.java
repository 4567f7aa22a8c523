package dev.cordon.review.forge;

import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.rest.Endpoint;
import dev.cordon.review.rest.Rest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A repository on GitHub or GitHub Enterprise. */
final class GitHubProject implements Project {
  /** Gives the token for this repository. */
  @FunctionalInterface
  interface Token {
    String get() throws IOException, InterruptedException;
  }

  private final String path;
  private final Token token;
  private final Rest api;

  GitHubProject(Endpoint endpoint, String root, String path, Token token) {
    this.path = path;
    this.token = token;
    this.api = new Rest(endpoint, root + "/repos/" + path, () -> headers(token.get()));
  }

  /** Later versions of the API leave out {@code merge_commit_sha}. */
  static Map<String, String> headers(String bearer) {
    return Map.of(
        "Authorization", "Bearer " + bearer,
        "Accept", "application/vnd.github+json",
        "X-GitHub-Api-Version", "2022-11-28");
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public String gitToken() throws IOException, InterruptedException {
    return token.get();
  }

  @Override
  public String defaultBranch() throws IOException, InterruptedException {
    return Rest.text(api.get(""), "/default_branch");
  }

  @Override
  public List<Pull> pullsFrom(String branch) throws IOException, InterruptedException {
    String head = path.substring(0, path.indexOf('/')) + ":" + branch;
    return api.list("/pulls", "state=all&head=" + Rest.encode(head)).stream()
        .map(pull -> read(pull, Optional.empty()))
        .filter(pull -> pull.branch().equals(branch))
        .toList();
  }

  @Override
  public Pull open(Pull.Proposal proposal) throws IOException, InterruptedException {
    Map<String, Object> request =
        Map.of(
            "title", proposal.title(),
            "body", proposal.text(),
            "head", proposal.branch(),
            "base", proposal.base(),
            "draft", proposal.draft());
    return read(api.post("/pulls", request), Optional.empty());
  }

  /** Only a pull request's issue says who closed it. */
  @Override
  public Pull pull(long number) throws IOException, InterruptedException {
    JsonNode pull = api.get("/pulls/" + number);
    boolean closed = Rest.text(pull, "/state").equals("closed") && !isMerged(pull);
    return read(
        pull,
        closed
            ? Rest.first(api.get("/issues/" + number), "/closed_by/login")
            : Rest.first(pull, "/merged_by/login"));
  }

  @Override
  public void report(Status status) throws IOException, InterruptedException {
    api.post(
        "/statuses/" + status.commit(),
        Map.of(
            "state",
            status.passed() ? "success" : "failure",
            "context",
            STATUS,
            "description",
            Excerpt.of(status.description(), 140),
            "target_url",
            status.url()));
  }

  @Override
  public Comments onIssue(long number) {
    return new ForgeComments(api, "/issues/" + number + "/comments");
  }

  @Override
  public Comments onPull(long number) {
    return onIssue(number);
  }

  @Override
  public List<Remark> remarks(long pull, long review) throws IOException, InterruptedException {
    return api.list("/pulls/" + pull + "/reviews/" + review + "/comments", "").stream()
        .map(
            comment ->
                new Remark(
                    Rest.text(comment, "/path")
                        + Rest.first(comment, "/line", "/original_line")
                            .map(":"::concat)
                            .orElse(""),
                    Rest.text(comment, "/body")))
        .toList();
  }

  /** A custom role has its own name, and counts as the built-in one under it. */
  @Override
  public Role roleOf(String login, String id) throws IOException, InterruptedException {
    return api.find("/collaborators/" + Rest.encode(login) + "/permission")
        .flatMap(
            found ->
                Stream.of("/role_name", "/permission")
                    .map(field -> Rest.text(found, field))
                    .filter(Set.of("triage", "write", "maintain", "admin")::contains)
                    .findFirst())
        .flatMap(Role::named)
        .orElse(Role.NONE);
  }

  private static boolean isMerged(JsonNode pull) {
    return Rest.first(pull, "/merged_at").isPresent();
  }

  /** Until it is merged, {@code merge_commit_sha} is only a trial's. */
  private Pull read(JsonNode pull, Optional<String> endedBy) {
    Optional<Pull.Ending> ending = Optional.empty();
    if (Rest.text(pull, "/state").equals("closed")) {
      ending =
          Optional.of(
              new Pull.Ending(
                  isMerged(pull),
                  endedBy,
                  Pull.time(pull, "/merged_at", "/closed_at"),
                  Rest.first(pull, "/merge_commit_sha").filter(unused -> isMerged(pull))));
    }
    boolean own = Rest.text(pull, "/head/repo/full_name").equalsIgnoreCase(path);
    return new Pull(
        pull.path("number").asLong(0),
        Rest.text(pull, "/html_url"),
        own ? Rest.text(pull, "/head/ref") : "",
        Rest.text(pull, "/head/sha"),
        Rest.text(pull, "/base/ref"),
        pull.path("draft").asBoolean(false),
        Rest.text(pull, "/body"),
        Pull.time(pull, "/updated_at"),
        ending);
  }
}
