package dev.cordon.executor.sandbox;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What a sandbox gets for an agent's program, all of it read-only.
 *
 * @param files texts by their path below {@code /etc}, each inside a folder
 * @param relays paths below {@code /etc} at which the guest appears, as an agent's relay
 * @param mounts files and folders of the node, by the place where they appear
 * @param loginShell the shell that {@code /etc/passwd} gives the sandbox's user
 */
public record Fittings(
    Map<String, String> files, Set<String> relays, Map<String, Path> mounts, String loginShell) {
  public static final Fittings NONE = new Fittings(Map.of(), Set.of(), Map.of(), "/bin/bash");

  public Fittings {
    files = Map.copyOf(files);
    relays = Set.copyOf(relays);
    mounts = Map.copyOf(mounts);
  }
}
