package dev.cordon.executor.egress;

import dev.cordon.executor.secrets.Provider;
import dev.cordon.executor.wire.Trust;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.RegistryReader;
import dev.cordon.schemas.avro.PackageRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code network}, {@code packages} and {@code secrets} sections of a node's {@code
 * config.yaml}.
 */
public record NodeConfig(
    Map<String, String> environment,
    List<Path> authorities,
    List<PackageRegistry> registries,
    Map<String, Provider> providers) {
  private static final Value NOTHING = Document.parse("defaults", "{}");

  /** Its proxy settings are laid over the process's variables. */
  public static NodeConfig read(Path home, Map<String, String> variables) throws IOException {
    ConfigFile file = new ConfigFile(home);
    Mapping network = file.section("network").mapping("proxy", "no_proxy", "ca_files");
    Map<String, String> environment = new HashMap<>(variables);
    network
        .get("proxy")
        .ifPresent(
            url -> environment.putAll(Map.of("https_proxy", url.text(), "http_proxy", url.text())));
    network
        .get("no_proxy")
        .ifPresent(hosts -> environment.put("no_proxy", String.join(",", hosts.texts())));
    Map<String, Provider> providers = new HashMap<>();
    file.section("secrets")
        .mapping("providers")
        .get("providers")
        .orElse(NOTHING)
        .entries()
        .forEach(
            (name, value) -> {
              Mapping commands = value.mapping("mint", "revoke");
              providers.put(
                  name,
                  new Provider(
                      commands.require("mint").text(), commands.get("revoke").map(Value::text)));
            });
    return new NodeConfig(
        environment,
        Stream.concat(
                network.list("ca_files").stream().map(file::file),
                existing(variables.get("NODE_EXTRA_CA_CERTS")))
            .toList(),
        file.section("packages").mapping("registries").list("registries").stream()
            .map(RegistryReader::read)
            .toList(),
        providers);
  }

  /** The authorities that the node adds to a program's own. */
  List<X509Certificate> added() throws IOException {
    return certificates(authorities.stream());
  }

  /** Those, and the system's. */
  List<X509Certificate> trusted() throws IOException {
    Stream<Path> system =
        existing(
            environment.get("SSL_CERT_FILE"),
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt");
    return certificates(Stream.concat(authorities.stream(), system));
  }

  @Override
  public String toString() {
    return "a node's settings"; // Its variables may hold anything.
  }

  private static List<X509Certificate> certificates(Stream<Path> files) throws IOException {
    List<X509Certificate> all = new ArrayList<>();
    for (Path file : files.distinct().toList()) {
      all.addAll(Trust.read(file));
    }
    return all;
  }

  private static Stream<Path> existing(@Nullable String... files) {
    return Stream.of(files)
        .filter(Objects::nonNull)
        .map(Path::of)
        .filter(Files::isRegularFile)
        .filter(Files::isReadable);
  }
}
