package dev.cordon.executor.egress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.layout.Identity;
import dev.cordon.executor.packages.ManagerSettings;
import dev.cordon.executor.packages.Registries;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.wire.Authority;
import dev.cordon.executor.wire.Trust;
import dev.cordon.schemas.run.SandboxPath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The variables and files that make programs use the proxy and trust its authority. They are a
 * convenience: a program that ignores them has no other way out.
 */
final class ClientSettings {
  static final int PORT = 3128;

  private static final String FOLDER = "/tmp/.cordon/";
  private static final String BUNDLE = FOLDER + "ca-bundle.pem";
  private static final String ADDED = FOLDER + "ca-added.pem";
  private static final String JAVA_STORE = FOLDER + "ca.jks";
  private static final String FETCH = FOLDER + "fetch.cjs";

  private ClientSettings() {}

  /** All that a sandbox with no network needs, to be told why. */
  static Map<String, String> proxyVariables() {
    Map<String, String> variables = new HashMap<>();
    for (String name :
        List.of(
            "http_proxy",
            "https_proxy",
            "HTTP_PROXY",
            "HTTPS_PROXY",
            "YARN_HTTP_PROXY",
            "YARN_HTTPS_PROXY")) {
      variables.put(name, "http://127.0.0.1:" + PORT);
    }
    List.of("no_proxy", "NO_PROXY")
        .forEach(name -> variables.put(name, "localhost,127.0.0.1,::1,0.0.0.0," + Identity.HOST));
    return variables;
  }

  /** Writes the files, and returns the variables that name them. */
  static Map<String, String> install(
      Sandbox sandbox,
      Authority authority,
      Trust trust,
      List<X509Certificate> added,
      Registries registries,
      Consumer<String> warnings)
      throws IOException {
    List<X509Certificate> all =
        Stream.concat(Stream.of(authority.certificate()), trust.all().stream()).toList();
    write(sandbox, BUNDLE, Trust.pem(all).getBytes(UTF_8));
    write(
        sandbox,
        ADDED,
        Trust.pem(Stream.concat(Stream.of(authority.certificate()), added.stream()).toList())
            .getBytes(UTF_8));
    write(sandbox, JAVA_STORE, Trust.javaStore(all));
    try (InputStream script =
        Objects.requireNonNull(ClientSettings.class.getResourceAsStream("fetch.cjs"))) {
      sandbox.write(SandboxPath.of(FETCH), script);
    }
    List<String> java =
        List.of(
            "http.proxyHost=127.0.0.1",
            "http.proxyPort=" + PORT,
            "https.proxyHost=127.0.0.1",
            "https.proxyPort=" + PORT,
            "javax.net.ssl.trustStore=" + JAVA_STORE);
    Map<String, String> inHome =
        Map.of(
            ".m2/settings.xml",
            ManagerSettings.maven(registries, PORT),
            ".mavenrc",
            "MAVEN_OPTS=\"-D" + String.join(" -D", java) + " $MAVEN_OPTS\"\n",
            ".gradle/gradle.properties",
            "systemProp." + String.join("\nsystemProp.", java) + "\n",
            ".cargo/config.toml",
            ManagerSettings.cargo(registries));
    for (Map.Entry<String, String> file : inHome.entrySet()) {
      try {
        write(sandbox, Identity.HOME + "/" + file.getKey(), file.getValue().getBytes(UTF_8));
      } catch (dev.cordon.executor.sandbox.FileException e) {
        warnings.accept(
            "~/" + file.getKey() + " could not be written, so its program may not find the proxy.");
      }
    }
    Map<String, String> variables = new HashMap<>(ManagerSettings.variables(registries));
    List.of(
            "SSL_CERT_FILE",
            "CURL_CA_BUNDLE",
            "GIT_SSL_CAINFO",
            "REQUESTS_CA_BUNDLE",
            "PIP_CERT",
            "CARGO_HTTP_CAINFO",
            "AWS_CA_BUNDLE")
        .forEach(name -> variables.put(name, BUNDLE));
    variables.put("NODE_EXTRA_CA_CERTS", ADDED);
    variables.put("NODE_OPTIONS", "--require=" + FETCH);
    variables.put("npm_config_update_notifier", "false");
    // A download may wait for a person.
    variables.putAll(
        Map.of(
            "npm_config_fetch_timeout",
            "3600000",
            "PIP_DEFAULT_TIMEOUT",
            "3600",
            "CARGO_HTTP_TIMEOUT",
            "3600"));
    return variables;
  }

  private static void write(Sandbox sandbox, String path, byte[] bytes) throws IOException {
    sandbox.write(SandboxPath.of(path), new ByteArrayInputStream(bytes));
  }
}
