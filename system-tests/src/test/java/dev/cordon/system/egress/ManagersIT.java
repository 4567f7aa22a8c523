package dev.cordon.system.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Each manager reaches a registry that demands a login, with no settings from the user. */
@ExtendWith(SharedServer.class)
class ManagersIT {
  private final Server server;
  private final Site site = Site.secure("127.0.0.1").demand("Bearer registry-token");
  private final String url = "https://" + site.address();

  ManagersIT(Server server) throws IOException {
    this.server = server;
    SecretStore.ofNode(server.home()).put("REGISTRY", "registry-token");
    Site.configure(
        server.home(),
        Map.of("packages", Map.of("registries", List.of(registry("maven", "/mirror")))));
  }

  @AfterEach
  void stop() throws IOException {
    site.close();
    Files.delete(server.home().resolve("config.yaml"));
  }

  private Map<String, String> registry(String manager, String path) {
    return Map.of("manager", manager, "url", url + path, "secret", "REGISTRY");
  }

  private static void assertInstalled(JsonNode install, String name, byte[] bytes) {
    assertThat(install.at("/download/name").asString()).isEqualTo(name);
    assertThat(install.get("digest").asString()).isEqualTo(Digest.of(bytes).toString());
  }

  @Test
  void maven(@TempDir Path folder) throws IOException {
    byte[] jar = Archives.zip(Map.of("a.txt", "a"));
    String pom =
        "<project><modelVersion>4.0.0</modelVersion><groupId>%s</groupId><artifactId>%s</artifactId><version>1.1</version>%s</project>";
    site.put("/mirror/test/base/1.1/base-1.1.pom", pom.formatted("test", "base", ""))
        .put("/mirror/test/base/1.1/base-1.1.jar", jar)
        // Maven 3.8 adds this to every extension.
        .put("/mirror/org/codehaus/plexus/plexus-utils/1.1/plexus-utils-1.1.jar", jar)
        .put("/own/test/own/1.1/own-1.1.pom", pom.formatted("test", "own", ""))
        .put("/own/test/own/1.1/own-1.1.jar", jar);
    String extensions =
        Stream.of("base", "own")
            .map(
                "<extension><groupId>test</groupId><artifactId>%s</artifactId><version>1.1</version></extension>"
                    ::formatted)
            .collect(Collectors.joining("", "<build><extensions>", "</extensions></build>"));
    Repo repo =
        Repo.withGreeting(folder).commit("pom.xml", pom.formatted("test", "app", extensions));
    try (Driven run =
        Driven.start(
            server,
            Optional.of(repo),
            "network",
            Map.of("allow", "preset:maven"),
            "packages",
            Map.of("registries", List.of(registry("maven", "/own"))))) {
      run.ok("mvn -B -q validate");
      api().finish(run.id());
      api().await(run.id(), "unchanged");
      List<JsonNode> installs =
          run.records("install", 2).stream()
              .filter(each -> each.at("/download/name").asString().startsWith("test:"))
              .toList();
      assertInstalled(installs.get(0), "test:base", jar);
      assertInstalled(installs.get(1), "test:own", jar);
    }
  }

  @Test
  void pip() throws IOException {
    byte[] wheel =
        Archives.zip(
            Map.of(
                "tiny.py", "print('tiny')",
                "tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n",
                "tiny-1.0.dist-info/WHEEL",
                    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
                "tiny-1.0.dist-info/RECORD", ""));
    site.put(
            "/py/simple/tiny/",
            "<!DOCTYPE html><a href='" + url + "/py/files/tiny-1.0-py3-none-any.whl'>tiny</a>")
        .put("/py/files/tiny-1.0-py3-none-any.whl", wheel)
        .put(
            "/py/simple/denied/",
            "<!DOCTYPE html><a href='../../files/denied-1.0.tar.gz'>denied</a>")
        .put("/py/simple/built/", "<!DOCTYPE html><a href='../../files/built-1.0.tar.gz'>built</a>")
        .put(
            "/py/files/built-1.0.tar.gz",
            Archives.tgz(
                Map.of(
                    "built-1.0/pyproject.toml",
                        "[build-system]\nrequires = []\nbuild-backend = 'back'\nbackend-path = ['.']\n",
                    "built-1.0/back.py", "raise SystemExit('the back end ran')\n")));
    try (Driven run =
        Driven.start(
            server,
            Optional.empty(),
            "packages",
            Map.of(
                "install_scripts",
                "deny",
                "trusted_scripts",
                "built",
                "registries",
                List.of(registry("pip", "/py/simple"))))) {
      assertThat(
              run.ok(
                  "python3 -m pip install -q --target /tmp/lib tiny && python3 /tmp/lib/tiny.py"))
          .isEqualTo("tiny");
      assertInstalled(run.records("install", 1).get(0), "tiny", wheel);
      assertThat(run.fails("python3 -m pip install -q --target /tmp/lib denied"))
          .contains("install scripts (source build)");
      assertThat(run.fails("python3 -m pip download -q --no-build-isolation built"))
          .contains("the back end ran");
      assertThat(run.scripts(1)).containsExactly("built@1.0 source build");
    }
  }

  @Test
  void cargo(@TempDir Path folder) throws IOException {
    String manifest = "[package]\nname = \"%s\"\nversion = \"1.0.0\"\n";
    byte[] crate =
        Archives.tgz(
            Map.of(
                "tiny-1.0.0/Cargo.toml",
                manifest.formatted("tiny"),
                "tiny-1.0.0/src/lib.rs",
                "",
                "tiny-1.0.0/build.rs",
                "fn main() {}"));
    site.put(
            "/rs/index/config.json", "{\"dl\": \"" + url + "/rs/crates\", \"auth-required\": true}")
        .put(
            "/rs/index/ti/ny/tiny",
            Json.bytes(
                Map.of(
                    "name",
                    "tiny",
                    "vers",
                    "1.0.0",
                    "deps",
                    List.of(),
                    "cksum",
                    Digest.of(crate).hex(),
                    "features",
                    Map.of())))
        .put("/rs/crates/tiny/1.0.0/download", crate);
    Repo repo =
        Repo.withGreeting(folder)
            .commit("src/lib.rs", "")
            .commit("Cargo.toml", manifest.formatted("app") + "[dependencies]\ntiny = \"1\"\n");
    try (Driven run =
        Driven.start(
            server,
            Optional.of(repo),
            "packages",
            Map.of("registries", List.of(registry("cargo", "/rs/index"))))) {
      run.ok("cargo check");
      JsonNode install = run.records("install", 1).get(0);
      assertInstalled(install, "tiny", crate);
      assertThat(install.at("/download/scripts/0").asString()).isEqualTo("build.rs");
      assertThat(run.scripts(1)).containsExactly("tiny@1.0.0 build.rs");
      assertThat(run.records("lockfile", 1).get(0).get("added").toString())
          .isEqualTo("[\"app@1.0.0\",\"tiny@1.0.0\"]");
    }
  }

  @Test
  void aRedirectedDownloadIsAPackageAndGetsNoFurtherThanADirectRequest() throws IOException {
    byte[] plain = Archives.tgz(Map.of("package/package.json", "{}"));
    byte[] scripted =
        Archives.tgz(Map.of("package/package.json", "{\"scripts\": {\"install\": \"true\"}}"));
    Map.of(
            "/js/moved/-/moved-1.0.0.tgz", "../../blobs/1",
            "/js/blobs/1", "https://files.test/plain?signature=a%2Fb",
            "/js/scripted/-/scripted-1.0.0.tgz", "https://files.test/scripted",
            "/js/away/-/away-1.0.0.tgz", "https://other.test/plain",
            "/js/round/-/round-1.0.0.tgz", "round-1.0.0.tgz")
        .forEach(
            (path, location) ->
                site.on(
                    path,
                    exchange -> {
                      exchange.getResponseHeaders().set("Location", location);
                      Site.answer(exchange, 302, new byte[0]);
                    }));
    try (Site files = Site.secure("files.test").put("/plain", plain).put("/scripted", scripted);
        Driven run =
            Driven.start(
                server,
                Optional.empty(),
                "network",
                Map.of("allow", List.of(files.rule("files.test"))),
                "packages",
                Map.of("install_scripts", "deny", "registries", List.of(registry("npm", "/js"))))) {
      String fetch =
          "curl -sSL --fail-with-body "
              + NpmIT.usualRegistry(server.home())
              + "%1$s/-/%1$s-1.0.0.tgz";
      assertThat(run.ok(fetch.formatted("moved") + " | sha256sum"))
          .startsWith(Digest.of(plain).hex());
      assertThat(files.asked)
          .extracting(Site.Asked::uri, Site.Asked::authorization)
          .containsExactly(tuple("/plain?signature=a%2Fb", ""));
      assertThat(run.fails(fetch.formatted("scripted"))).contains("has install scripts (install)");
      assertThat(run.fails(fetch.formatted("away")))
          .contains("network.allow would allow it: other.test");
      assertThat(run.fails(fetch.formatted("round"))).contains("redirects more than 5 times");
      assertThat(run.records("connection", 13))
          .filteredOn(record -> record.get("host").asString().endsWith(".test"))
          .extracting(record -> record.get("host").asString() + " " + record.get("allowed"))
          .containsExactly("files.test true", "files.test true", "other.test false");
      assertThat(run.records("install", 1))
          .singleElement()
          .satisfies(install -> assertInstalled(install, "moved", plain));
    }
  }

  private Api api() {
    return server.api();
  }
}
