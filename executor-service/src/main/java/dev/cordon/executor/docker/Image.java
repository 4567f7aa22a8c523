package dev.cordon.executor.docker;

import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.model.ContainerConfig;
import dev.cordon.executor.lifecycle.EntryPoint;
import dev.cordon.schemas.run.SandboxPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What matters of an image: its id, its variables, the volumes that it declares, and its program.
 */
record Image(String id, Map<String, String> variables, Set<String> volumes, EntryPoint entryPoint) {
  static Image of(InspectImageResponse image) {
    ContainerConfig config = Objects.requireNonNullElseGet(image.getConfig(), ContainerConfig::new);
    Map<String, String> variables =
        new HashMap<>(
            Map.of("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"));
    for (String variable : Objects.requireNonNullElse(config.getEnv(), new String[0])) {
      int equals = variable.indexOf('=');
      if (equals > 0) {
        variables.put(variable.substring(0, equals), variable.substring(equals + 1));
      }
    }
    Map<String, ?> volumes = config.getVolumes();
    List<String> words =
        Stream.of(config.getEntrypoint(), config.getCmd())
            .filter(Objects::nonNull)
            .flatMap(Stream::of)
            .toList();
    SandboxPath cwd = SandboxPath.of("/" + Objects.requireNonNullElse(config.getWorkingDir(), ""));
    return new Image(
        Objects.requireNonNull(image.getId()),
        variables,
        volumes == null ? Set.of() : new TreeSet<>(volumes.keySet()),
        new EntryPoint(words, cwd));
  }
}
