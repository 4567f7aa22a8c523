package dev.cordon.review.forge;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.review.rest.Endpoint;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The configured forges. Each keeps its pauses and tokens for as long as its entry is the same. */
public final class Forges {
  /** A repository, and the entry that serves it. */
  public record Found(ForgeEntry forge, Project project) {
    /** A run's delivery, if that was to a pull request in this project. */
    public Optional<ChangeDelivered> deliveryOf(Run run) {
      boolean here =
          run.task()
              .getRepo()
              .flatMap(Remote::tryParse)
              .flatMap(forge::projectOf)
              .filter(project.path()::equalsIgnoreCase)
              .isPresent();
      return run.round().delivery().filter(it -> here && it.getPullRequest().isPresent());
    }
  }

  private final ConfigFile config;
  private final InstantSource clock;
  private final Map<ForgeEntry, Function<String, Project>> connected = new ConcurrentHashMap<>();

  public Forges(ConfigFile config, InstantSource clock) {
    this.config = config;
    this.clock = clock;
  }

  /** The entries as they are now, in the order written. */
  public List<ForgeEntry> entries() throws IOException {
    return config.named("forges").entrySet().stream()
        .map(entry -> ForgeEntry.read(config, entry.getKey(), entry.getValue()))
        .toList();
  }

  /**
   * The first forge that serves a task's repository.
   *
   * @throws RunFailure {@code no_forge}
   */
  public Found of(String repo) throws IOException {
    Remote remote = Remote.parse(repo);
    for (ForgeEntry forge : entries()) {
      Optional<String> path = forge.projectOf(remote);
      if (path.isPresent()) {
        return new Found(forge, project(forge, path.get()));
      }
    }
    throw new RunFailure(
        "no_forge",
        "No entry under 'forges' in the server's config.yaml is for "
            + remote
            + ", so no pull request can be opened. Add one, or use 'deliver: branch'.");
  }

  /** The entry of that name. */
  public Optional<ForgeEntry> named(String name) throws IOException {
    return entries().stream().filter(forge -> forge.name().equals(name)).findFirst();
  }

  /** A project that the entry {@linkplain ForgeEntry#serves serves}. */
  public Project project(ForgeEntry forge, String path) {
    return connected.computeIfAbsent(forge, this::connect).apply(path);
  }

  private Function<String, Project> connect(ForgeEntry forge) {
    Endpoint endpoint = new Endpoint(forge.caFile(), clock);
    String root = forge.api().toString();
    if (forge.kind() == ForgeEntry.Kind.gitlab) {
      return path -> new GitLabProject(endpoint, root, path, forge.secret());
    }
    if (forge.appId().isEmpty()) {
      return path -> new GitHubProject(endpoint, root, path, forge.secret()::token);
    }
    GitHubApp app = new GitHubApp(endpoint, root, forge.appId().get(), forge.secret(), clock);
    return path -> new GitHubProject(endpoint, root, path, () -> app.tokenFor(path));
  }
}
