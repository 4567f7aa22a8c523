package dev.cordon.review.forge;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.config.SecretFile;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.git.remote.Remote;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An entry under {@code forges}. It holds the names of files and no secret.
 *
 * @param secret a token, or with {@code appId} the App's private key
 * @param poll how often an open pull request is looked at
 */
public record ForgeEntry(
    String name,
    Kind kind,
    URI url,
    URI api,
    Projects projects,
    SecretFile secret,
    Optional<String> appId,
    Optional<Path> caFile,
    Duration poll) {
  private static final Pattern PATH = Pattern.compile("(?!.*(?:^|/)\\.+(?:/|$))[\\w./-]{3,255}");

  /** Which API a forge has. */
  public enum Kind {
    github,
    gitlab
  }

  static ForgeEntry read(ConfigFile config, String name, Value value) {
    Mapping entry =
        value.mapping("kind", "url", "api_url", "projects", "token_file", "app", "ca_file", "poll");
    Kind kind =
        Kind.valueOf(
            entry.get("kind").isEmpty() && name.matches("git(hub|lab)")
                ? name
                : entry.require("kind").oneOf("github", "gitlab"));
    URI url = entry.get("url").map(ConfigFile::root).orElse(URI.create("https://" + kind + ".com"));
    Optional<Mapping> app = entry.get("app").map(it -> it.mapping("id", "key_file"));
    if (app.isPresent() && (kind != Kind.github || entry.get("token_file").isPresent())) {
      throw entry.require("app").error("'app' is for GitHub, in place of 'token_file'");
    }
    if (kind == Kind.github && !url.getPath().isEmpty()) {
      throw entry.require("url").error("'url' is the server alone; name owners under 'projects'");
    }
    Duration poll = entry.get("poll").map(Value::duration).orElse(Duration.ofMinutes(5));
    if (poll.toSeconds() < 1) {
      throw entry.require("poll").error("'poll' is at least 1s");
    }
    return new ForgeEntry(
        name,
        kind,
        url,
        entry.get("api_url").map(ConfigFile::root).orElseGet(() -> apiOf(kind, url)),
        entry.get("projects").map(Projects::read).orElse(Projects.ALL),
        config.secret(
            app.isPresent() ? app.get().require("key_file") : entry.require("token_file")),
        app.map(it -> it.require("id").text()),
        entry.get("ca_file").map(config::file),
        poll);
  }

  /** The project that a repository is on this forge. Over SSH only the host is compared. */
  public Optional<String> projectOf(Remote repo) {
    Remote root = Remote.parse(url + "/");
    boolean ssh = repo.protocol() == Remote.Protocol.SSH;
    String prefix = ssh || root.path().isEmpty() ? "" : root.path() + "/";
    boolean here = ssh ? repo.host().equals(root.host()) : repo.isOnHostOf(root);
    return here && repo.name().startsWith(prefix)
        ? Optional.of(repo.name().substring(prefix.length())).filter(this::serves)
        : Optional.empty();
  }

  /** Whether a path names a project that this entry is for. Such a path is safe in a URL. */
  public boolean serves(String project) {
    List<String> parts = List.of(project.split("/", -1));
    return PATH.matcher(project).matches()
        && !parts.contains("")
        && (kind == Kind.github ? parts.size() == 2 : parts.size() >= 2)
        && projects.include(project);
  }

  public String repoOf(String project) {
    return url + "/" + project + ".git";
  }

  private static URI apiOf(Kind kind, URI url) {
    if (kind == Kind.gitlab) {
      return URI.create(url + "/api/v4");
    }
    String host = url.getHost().toLowerCase(Locale.ROOT);
    boolean hosted = host.equals("github.com") || host.endsWith(".ghe.com");
    return URI.create(hosted ? "https://api." + host : url + "/api/v3");
  }
}
