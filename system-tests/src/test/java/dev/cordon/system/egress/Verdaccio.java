package dev.cordon.system.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** A real npm registry on loopback, with no uplink. Its scope {@code @acme} demands a login. */
final class Verdaccio implements AutoCloseable {
  static final String LOGIN = "tester:registry-password";

  private static final String CONFIG =
      """
      storage: storage
      auth: {htpasswd: {file: htpasswd, algorithm: sha1}}
      web: {enable: false}
      log: {type: stdout, level: error}
      packages:
        '@acme/*': {access: $authenticated, publish: $authenticated}
        '**': {access: $all, publish: $authenticated}
      """;

  private final Process process;
  private final String url;

  Verdaccio(Path folder) throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    url = "http://127.0.0.1:" + port + "/";
    Path program = Checkout.ROOT.resolve("system-tests/npm/node_modules/verdaccio/bin/verdaccio");
    assertThat(program).as("run npm ci in system-tests/npm").exists();
    Path config = Files.writeString(folder.resolve("verdaccio.yaml"), CONFIG);
    Path log = folder.resolve("verdaccio.log");
    process =
        new ProcessBuilder(
                "node",
                program.toString(),
                "--config",
                config.toString(),
                "--listen",
                "127.0.0.1:" + port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Wait.until(
        "the registry answers",
        () -> {
          assertThat(process.isAlive()).as("%s", Files.readString(log)).isTrue();
          try {
            return put(
                    "-/user/org.couchdb.user:tester",
                    Map.of("name", "tester", "password", "registry-password"),
                    false)
                == 201;
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  String url() {
    return url;
  }

  /** Publishes version 1.0.0, and returns its archive. */
  byte[] publish(String name, Map<String, String> scripts)
      throws IOException, InterruptedException {
    Map<String, Object> manifest =
        new HashMap<>(Map.of("name", name, "version", "1.0.0", "scripts", scripts));
    byte[] archive =
        Archives.tgz(
            Map.of(
                "package/package.json",
                new String(Json.bytes(manifest), UTF_8),
                "package/index.js",
                "module.exports = '" + name + "';"));
    String file = name.replaceFirst(".*/", "") + "-1.0.0.tgz";
    manifest.put(
        "dist",
        Map.of(
            "tarball",
            url + name + "/-/" + file,
            "integrity",
            "sha256-" + Base64.getEncoder().encodeToString(Digest.of(archive).bytes())));
    Map<String, Object> body =
        Map.of(
            "name",
            name,
            "dist-tags",
            Map.of("latest", "1.0.0"),
            "versions",
            Map.of("1.0.0", manifest),
            "_attachments",
            Map.of(
                file,
                Map.of(
                    "data",
                    Base64.getEncoder().encodeToString(archive),
                    "length",
                    archive.length)));
    assertThat(put(name.replace("/", "%2f"), body, true)).isEqualTo(201);
    return archive;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private int put(String path, Object body, boolean loggedIn)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .PUT(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)));
    if (loggedIn) {
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(LOGIN.getBytes(UTF_8)));
    }
    return HttpClient.newHttpClient()
        .send(request.build(), HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }
}
