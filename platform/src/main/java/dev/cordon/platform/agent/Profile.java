package dev.cordon.platform.agent;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a task's agent is run on this node.
 *
 * @param cli none for a CLI that Cordon does not know
 * @param program a file of the node, or a name to look for on the PATH
 * @param resumeArgs for an unknown CLI, what takes the place of {@code args} after its first
 *     session
 * @param mounts folders of the node that an unknown CLI needs
 * @param maxTokens 0 for no cap
 */
public record Profile(
    String name,
    Optional<KnownCli> cli,
    Optional<Path> program,
    List<String> args,
    Optional<List<String>> resumeArgs,
    Map<String, String> env,
    List<Path> mounts,
    Optional<Endpoint> endpoint,
    Optional<String> model,
    int maxTurns,
    long maxTokens) {

  /**
   * A model's API, and the name of the secret that is its key.
   *
   * @param bearer whether Claude Code sends the key as a bearer token, as some gateways want
   */
  public record Endpoint(URI url, String secret, boolean bearer) {}
}
