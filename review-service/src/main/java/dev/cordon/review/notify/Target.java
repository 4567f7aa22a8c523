package dev.cordon.review.notify;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.config.SecretFile;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.avro.ApprovalKind;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An entry under {@code notifications}.
 *
 * @param urlFile in place of {@code url}, for one that is itself a secret, as Slack's are
 */
public record Target(
    String name,
    boolean slack,
    Optional<URI> url,
    Optional<SecretFile> urlFile,
    Optional<SecretFile> secret,
    List<ApprovalKind> kinds,
    Optional<Path> caFile) {
  private static final List<ApprovalKind> KINDS =
      Stream.of(ApprovalKind.values()).filter(kind -> kind != ApprovalKind.unknown).toList();

  public static List<Target> all(ConfigFile config) throws IOException {
    return config.named("notifications").entrySet().stream()
        .map(entry -> read(config, entry.getKey(), entry.getValue()))
        .toList();
  }

  static Target read(ConfigFile config, String name, Value value) {
    Mapping entry = value.mapping("format", "url", "url_file", "secret_file", "kinds", "ca_file");
    boolean slack =
        entry.get("format").map(it -> it.oneOf("json", "slack")).orElse("json").equals("slack");
    if (entry.get("url").isPresent() == entry.get("url_file").isPresent()) {
      throw value.error(value.label() + " needs one of 'url' and 'url_file'");
    }
    String[] names = KINDS.stream().map(ApprovalKind::name).toArray(String[]::new);
    return new Target(
        name,
        slack,
        entry
            .get("url")
            .map(
                url ->
                    ConfigFile.httpUrl(url.text().strip())
                        .orElseThrow(
                            () ->
                                url.error(url.label() + " must be an HTTP(S) URL with no login"))),
        entry.get("url_file").map(config::secret),
        (slack ? entry.get("secret_file") : Optional.of(entry.require("secret_file")))
            .map(config::secret),
        entry
            .get("kinds")
            .map(
                all ->
                    all.list().stream().map(it -> ApprovalKind.valueOf(it.oneOf(names))).toList())
            .orElse(KINDS),
        entry.get("ca_file").map(config::file));
  }

  public URI address() {
    return url.orElseGet(
        () -> {
          SecretFile file = urlFile.orElseThrow();
          return ConfigFile.httpUrl(file.text())
              .orElseThrow(() -> file.error("must hold an HTTP(S) URL with no login"));
        });
  }
}
