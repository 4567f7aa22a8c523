package dev.cordon.review.forge;

import dev.cordon.platform.config.SecretFile;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.rest.Endpoint;
import dev.cordon.review.rest.Rest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A project on GitLab. */
final class GitLabProject implements Project {
  private static final Pattern SAYS_DRAFT = Pattern.compile("(?i)\\s*[\\[(]?(draft|wip)[\\]):]");

  private final String path;
  private final SecretFile token;
  private final Rest api;

  GitLabProject(Endpoint endpoint, String root, String path, SecretFile token) {
    this.path = path;
    this.token = token;
    this.api =
        new Rest(
            endpoint,
            root + "/projects/" + Rest.encode(path),
            () -> Map.of("Authorization", "Bearer " + token.token()));
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public String gitToken() {
    return token.token();
  }

  @Override
  public String defaultBranch() throws IOException, InterruptedException {
    return Rest.text(api.get(""), "/default_branch");
  }

  @Override
  public List<Pull> pullsFrom(String branch) throws IOException, InterruptedException {
    return api.list("/merge_requests", "state=all&source_branch=" + Rest.encode(branch)).stream()
        .map(GitLabProject::read)
        .filter(pull -> pull.branch().equals(branch))
        .toList();
  }

  /** The title's first word is what makes a draft, so a title that has it by chance is quoted. */
  @Override
  public Pull open(Pull.Proposal proposal) throws IOException, InterruptedException {
    String title = proposal.title();
    String quoted = SAYS_DRAFT.matcher(title).lookingAt() ? "“" + title + "”" : title;
    return read(
        api.post(
            "/merge_requests",
            Map.of(
                "title", proposal.draft() ? "Draft: " + quoted : quoted,
                "description", proposal.text(),
                "source_branch", proposal.branch(),
                "target_branch", proposal.base())));
  }

  @Override
  public Pull pull(long number) throws IOException, InterruptedException {
    return read(api.get("/merge_requests/" + number));
  }

  @Override
  public void report(Status status) throws IOException, InterruptedException {
    api.post(
        "/statuses/" + status.commit(),
        Map.of(
            "state", status.passed() ? "success" : "failed",
            "name", STATUS,
            "ref", status.branch(),
            "description", Excerpt.of(status.description(), 255),
            "target_url", status.url()));
  }

  @Override
  public Comments onIssue(long number) {
    return new ForgeComments(api, "/issues/" + number + "/notes");
  }

  @Override
  public Comments onPull(long number) {
    return new ForgeComments(api, "/merge_requests/" + number + "/notes");
  }

  /** GitLab sends each comment of a review as a webhook of its own. */
  @Override
  public List<Remark> remarks(long pull, long review) {
    return List.of();
  }

  @Override
  public Role roleOf(String login, String id) throws IOException, InterruptedException {
    return api.find("/members/all/" + Rest.encode(id))
        .filter(member -> Rest.text(member, "/state").equals("active"))
        .map(member -> Role.atLevel(member.path("access_level").asInt(0)))
        .orElse(Role.NONE);
  }

  private static Pull read(JsonNode pull) {
    boolean own = pull.path("source_project_id").equals(pull.path("target_project_id"));
    return new Pull(
        pull.path("iid").asLong(0),
        Rest.text(pull, "/web_url"),
        own ? Rest.text(pull, "/source_branch") : "",
        Rest.text(pull, "/sha"),
        Rest.text(pull, "/target_branch"),
        pull.path("draft").asBoolean(false),
        Rest.text(pull, "/description"),
        Pull.time(pull, "/updated_at"),
        ending(pull));
  }

  /** A fast-forward makes no commit of its own, so the branch's head is what was merged. */
  private static Optional<Pull.Ending> ending(JsonNode pull) {
    return switch (Rest.text(pull, "/state")) {
      case "merged" ->
          Optional.of(
              new Pull.Ending(
                  true,
                  Rest.first(pull, "/merge_user/username", "/merged_by/username"),
                  Pull.time(pull, "/merged_at", "/updated_at"),
                  Rest.first(pull, "/merge_commit_sha", "/squash_commit_sha", "/sha")));
      case "closed" ->
          Optional.of(
              new Pull.Ending(
                  false,
                  Rest.first(pull, "/closed_by/username"),
                  Pull.time(pull, "/closed_at", "/updated_at"),
                  Optional.empty()));
      default -> Optional.empty();
    };
  }
}
