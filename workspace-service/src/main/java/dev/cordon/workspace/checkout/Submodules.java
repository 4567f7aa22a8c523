package dev.cordon.workspace.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.RawPaths;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.RepoName;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.value.RunFailure;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;

/**
 * Says where a commit's submodules may be fetched from. Whoever writes a commit chooses their URLs,
 * so those never lead from a remote repository to the node's disk, or to a host that neither the
 * task nor the configuration names, or past a binding.
 */
final class Submodules {
  private final Remote parent;
  private final Transports transports;
  private final Map<String, Boolean> allowed;
  private final Map<GitPath, String> urls = new HashMap<>();

  Submodules(
      Remote parent, Transports transports, Map<String, Boolean> allowed, byte[] gitmodules) {
    this.allowed = allowed;
    this.parent = parent;
    this.transports = transports;
    Config config = new Config();
    try {
      config.fromText(new String(gitmodules, UTF_8));
    } catch (ConfigInvalidException e) {
      return; // Each submodule is then reported as having no URL.
    }
    for (String name : config.getSubsections("submodule")) {
      String path = config.getString("submodule", name, "path");
      String url = config.getString("submodule", name, "url");
      if (path != null && url != null) {
        urls.put(GitPath.of(path.replaceFirst("/+$", "")), url);
      }
    }
  }

  /**
   * Where to fetch a submodule from. A local checkout's own copy comes first.
   *
   * @throws RunFailure if there is no such place
   */
  Remote remoteOf(GitPath path) {
    if (parent.isLocal()) {
      String inside = parent.location() + "/" + path;
      if (Files.exists(RawPaths.ofText(inside + "/.git"))) {
        return Remote.parse(inside);
      }
    }
    Remote remote =
        Optional.ofNullable(urls.get(path))
            .flatMap(parent::resolve)
            .orElseThrow(
                () ->
                    new RunFailure(
                        "unknown_repository", ".gitmodules gives no URL that Cordon can use."));
    if (!RepoName.of(remote).isAllowedBy(allowed)) {
      throw new RunFailure(
          "repository_refused", remote + " is neither bound to this run's policy nor shared.");
    }
    if (remote.isOnHostOf(parent) || transports.knows(remote)) {
      return remote;
    }
    throw new RunFailure(
        "repository_refused",
        remote.isLocal()
            ? "It names a path on the node."
            : remote + " is on another host; list it under git.read in config.yaml.");
  }
}
