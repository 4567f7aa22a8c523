package dev.cordon.system.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.cordon.system.forge.MockServer.Call;
import dev.cordon.system.forge.MockServer.Reply;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A forge with one project: native git over HTTP, the part of its REST API that concerns pull
 * requests, and its webhooks. Anyone may clone; a push or an API call needs a token.
 */
public abstract class MockForge implements AutoCloseable {
  /** May push. */
  public static final String DEVELOPER = "developer";

  /** May label issues, and not push. */
  public static final String REPORTER = "reporter";

  /** Is not a member. */
  public static final String STRANGER = "stranger";

  static final String TOKEN = "forge-token-5c1d";
  static final int FIRST_PULL = 100;

  /** Tests share a server, so no two of their acts may look the same. */
  private static final AtomicLong IDS = new AtomicLong(1000);

  /** A pull request. */
  public static final class Pull {
    public final int number;
    public final String branch;
    public final String base;
    public final String title;
    public final String text;
    public volatile boolean draft;
    volatile String head = "";
    volatile Optional<Instant> closedAt = Optional.empty();
    volatile Optional<String> mergeCommit = Optional.empty();

    Pull(int number, String branch, String base, String title, String text, boolean draft) {
      this.number = number;
      this.branch = branch;
      this.base = base;
      this.title = title;
      this.text = text;
      this.draft = draft;
    }

    boolean isOpen() {
      return closedAt.isEmpty();
    }
  }

  final MockServer http = new MockServer();
  final String name;
  final String project;
  final Set<String> tokens = ConcurrentHashMap.newKeySet();
  final List<Pull> pulls = new CopyOnWriteArrayList<>();
  final Map<String, JsonNode> statuses = new ConcurrentHashMap<>();

  private final Path root;
  private final Repo remote;
  private final Repo work;
  private final Map<Integer, List<String>> comments = new ConcurrentHashMap<>();
  private @Nullable Server cordon;

  MockForge(Path root, String name, String project) throws IOException {
    this.root = root;
    this.name = name;
    this.project = project;
    tokens.add(TOKEN);
    work = Repo.withGreeting(root.resolve("work"));
    remote = new Repo(root.resolve(project + ".git"));
    work.git("clone", "-q", "--bare", ".", remote.toString());
    remote.git("config", "http.receivepack", "true");
    http.mount("/" + project + ".git/", this::serveGit);
  }

  /** GitHub Enterprise, with {@code acme/shop}, whose one commit holds {@code greeting.txt}. */
  public static MockForge github(Path folder) throws IOException {
    return new MockGitHub(folder, "acme/shop");
  }

  /** GitLab, with the same in a subgroup. */
  public static MockForge gitlab(Path folder) throws IOException {
    return new MockGitLab(folder);
  }

  /**
   * Writes the server's config.yaml, until this is closed: the label {@code agent} and the comment
   * {@code /cordon} start {@code task}, which is YAML on one line.
   */
  public void configure(Server server, String task) throws IOException {
    configure(
        server,
        "token_file: forge.token",
        "routes: [{label: agent, comment: /cordon, task: " + task + "}]",
        "");
  }

  void configure(Server server, String forgeKeys, String trackerKeys, String more)
      throws IOException {
    cordon = server;
    Files.writeString(server.home().resolve("forge.token"), TOKEN + "\n");
    Files.writeString(server.home().resolve("hook.secret"), hookSecret() + "\n");
    Files.writeString(
        server.home().resolve("config.yaml"),
        """
        forges:
          %s: {url: "%s", %s}
        trackers:
          %s: {secret_file: hook.secret, %s}
        %s
        """
            .formatted(name, http.url(), forgeKeys, name, trackerKeys, more));
  }

  /** The project's URL, for a task. */
  public String repo() {
    return http.url() + "/" + project + ".git";
  }

  /** The bare repository. */
  public Repo remote() {
    return remote;
  }

  /** Someone pushes a commit to a branch that exists. */
  public String commit(String branch, String path, String content) throws IOException {
    work.git("fetch", "-q", remote.toString(), branch);
    work.git("checkout", "-q", "--detach", "FETCH_HEAD");
    work.commit(path, content).git("push", "-q", remote.toString(), "HEAD:" + branch);
    return work.git("rev-parse", "HEAD");
  }

  /** A developer puts the label {@code agent} on an issue. The answer names the run. */
  public Api.Answer label(int issue, String title, String text) {
    return labelHook(DEVELOPER, "agent", issue, title, text).send();
  }

  public List<Pull> pulls() {
    return List.copyOf(pulls);
  }

  /** What was posted on an issue or a pull request, whose numbers never meet here. */
  public List<String> comments(int number) {
    return comments.computeIfAbsent(number, unused -> new CopyOnWriteArrayList<>());
  }

  @Override
  public void close() throws IOException {
    if (cordon != null) {
      Files.deleteIfExists(cordon.home().resolve("config.yaml"));
    }
    http.close();
  }

  abstract String hookSecret();

  abstract Hooks.Hook labelHook(String user, String label, int issue, String title, String text);

  abstract Hooks.Hook commentHook(String user, int number, String text);

  /** Says that a pull request was merged, closed or reopened. */
  abstract Hooks.Hook stateHook(Pull pull);

  /** What the API answers once a token has used up its calls, for the next second. */
  abstract Reply rateLimit();

  /** What a push to a protected branch is told. */
  abstract String protection();

  static long nextId() {
    return IDS.incrementAndGet();
  }

  String hookUrl() {
    return Objects.requireNonNull(cordon).url() + "/webhooks/" + name;
  }

  void protectBranches() throws IOException {
    Path hook = Files.createDirectories(remote.folder().resolve("hooks")).resolve("pre-receive");
    Files.writeString(hook, "#!/bin/sh\necho '" + protection() + "' >&2\nexit 1\n");
    Files.setPosixFilePermissions(hook, PosixFilePermissions.fromString("rwx------"));
  }

  /** Squashes a pull request onto its base, deletes its branch, and returns the new commit. */
  String merge(Pull pull) {
    String commit =
        remote.git(
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "commit-tree",
            "-m",
            "Merged",
            "-p",
            pull.base,
            headOf(pull) + "^{tree}");
    pull.mergeCommit = Optional.of(commit);
    pull.closedAt = Optional.of(Instant.now());
    remote.git("update-ref", "refs/heads/" + pull.base, commit);
    remote.git("update-ref", "-d", "refs/heads/" + pull.branch);
    return commit;
  }

  /** Empty if there is no such branch. */
  String tip(String branch) {
    return remote.git("for-each-ref", "--format=%(objectname)", "refs/heads/" + branch);
  }

  boolean hasCommit(String id) {
    return remote.git("rev-list", "--all").lines().anyMatch(id::equals)
        || pulls.stream().anyMatch(pull -> pull.head.equals(id));
  }

  String headOf(Pull pull) {
    if (pull.isOpen()) {
      pull.head = tip(pull.branch);
    }
    return pull.head;
  }

  Optional<Pull> pull(int number) {
    return pulls.stream().filter(pull -> pull.number == number).findFirst();
  }

  Optional<Pull> openFrom(String branch) {
    return pulls.stream().filter(pull -> pull.isOpen() && pull.branch.equals(branch)).findFirst();
  }

  Pull add(String branch, String base, String title, String text, boolean draft) {
    Pull pull = new Pull(FIRST_PULL + pulls.size(), branch, base, title, text, draft);
    pulls.add(pull);
    return pull;
  }

  boolean isAuthorised(Call call) {
    return call.header("Authorization").startsWith("Bearer ")
        && tokens.contains(call.header("Authorization").substring("Bearer ".length()));
  }

  /** Both forges give at most 100 items, and link to the rest. */
  Reply page(Call call, List<?> all, int usualSize) {
    int size =
        Math.min(100, Integer.parseInt(call.query().getOrDefault("per_page", "" + usualSize)));
    int page = Integer.parseInt(call.query().getOrDefault("page", "1"));
    int last = Math.max(1, (all.size() + size - 1) / size);
    List<String> links = new ArrayList<>();
    if (page > 1) {
      links.add(link(call, page - 1, "prev"));
    }
    if (page < last) {
      links.add(link(call, page + 1, "next"));
      links.add(link(call, last, "last"));
    }
    return new Reply(
        200,
        all.stream().skip((page - 1L) * size).limit(size).toList(),
        links.isEmpty() ? Map.of() : Map.of("Link", String.join(", ", links)));
  }

  private String link(Call call, int page, String relation) {
    Map<String, String> query = new HashMap<>(call.query());
    query.put("page", "" + page);
    return query.entrySet().stream()
        .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
        .collect(
            Collectors.joining(
                "&",
                "<" + http.url() + call.line().substring("GET ".length()) + "?",
                ">; rel=\"" + relation + "\""));
  }

  private void serveGit(HttpExchange exchange) throws IOException {
    try (exchange) {
      String login =
          Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "Basic ");
      String token =
          new String(Base64.getDecoder().decode(login.substring("Basic ".length())), UTF_8)
              .replaceFirst(".*:", "");
      if (exchange.getRequestURI().toString().contains("receive-pack") && !tokens.contains(token)) {
        exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"forge\"");
        exchange.sendResponseHeaders(401, -1);
      } else {
        GitServer.backEnd(root, exchange);
      }
    }
  }
}
