package dev.cordon.policy.binding;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.RepoName;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.avro.TaskReference;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code repositories} section of {@code config.yaml}.
 *
 * @param hosts each a name, with or without a port; absent if any will do
 */
public record RepositoryRules(Optional<List<String>> hosts, boolean requireBinding) {
  public static final String SECTION = "repositories";

  /**
   * Reads the section.
   *
   * @param forTeam whether the services run apart, so that what is not listed or bound is refused
   */
  public static RepositoryRules read(Value section, boolean forTeam) {
    Mapping fields = section.mapping("hosts", "require_binding");
    Optional<Value> required = fields.get("require_binding");
    if (forTeam && required.filter(it -> !it.bool()).isPresent()) {
      throw required
          .get()
          .error("separate services always require a binding; bind a policy to '*'");
    }
    return new RepositoryRules(
        fields
            .get("hosts")
            .map(list -> list.list().stream().map(RepositoryRules::host).toList())
            .or(() -> forTeam ? Optional.of(List.of()) : Optional.empty()),
        required.map(Value::bool).orElse(forTeam));
  }

  /** Refuses a task that names a URL on any other host, whoever sent it. */
  public void requireListedHosts(Task task) {
    hosts.ifPresent(
        listed ->
            Stream.concat(
                    task.getRepo().stream(),
                    task.getReferences().stream().map(TaskReference::getRepo))
                .map(Remote::parse)
                .filter(remote -> !remote.isLocal() && !isListed(remote, listed))
                .findFirst()
                .ifPresent(
                    remote -> {
                      throw new RunFailure(
                          "host_refused",
                          "%s is not under repositories.hosts in config.yaml"
                              .formatted(addressOf(remote)));
                    }));
  }

  /** A host alone stands for HTTPS and SSH on their own ports, and so never for plain HTTP. */
  private static boolean isListed(Remote remote, List<String> listed) {
    boolean usual =
        (remote.protocol() == Remote.Protocol.HTTPS && remote.port() == 443)
            || (remote.protocol() == Remote.Protocol.SSH && remote.port() == 22);
    return listed.contains(addressOf(remote))
        || (usual && listed.contains(RepoName.hostOf(remote)));
  }

  private static String addressOf(Remote remote) {
    return RepoName.hostOf(remote) + ":" + remote.port();
  }

  private static String host(Value value) {
    String text = value.text().strip();
    Remote remote =
        Remote.tryParse("https://" + text + "/")
            .filter(unused -> !text.matches("(?s).*[/@?#].*"))
            .orElseThrow(
                () ->
                    value.error(
                        InputError.quote(text)
                            + " is not a host; write git.example.com, or git.example.com:8443"));
    return text.matches(".*:\\d+") ? addressOf(remote) : RepoName.hostOf(remote);
  }
}
