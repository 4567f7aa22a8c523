package dev.cordon.system.egress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.platform.value.Digest;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.GitServer;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The node's registry is a Verdaccio of the test's, so every address of npm's leads there. */
@ExtendWith(SharedServer.class)
class NpmIT {
  private static final Map<String, Object> NETWORK = Map.of("allow", "preset:npm");
  private static final Map<String, byte[]> ARCHIVES = new HashMap<>();
  private static Server server;
  private static Verdaccio registry;

  @BeforeAll
  static void publish(Server shared, @TempDir Path folder) throws Exception {
    server = shared;
    registry = new Verdaccio(folder);
    for (String name : List.of("plain", "extra", "@acme/ui")) {
      ARCHIVES.put(name, registry.publish(name, Map.of()));
    }
    registry.publish("scripted", Map.of("postinstall", "touch /tmp/ran"));
    registry.publish(
        "twice", Map.of("preinstall", "sh -c true", "install", "true", "test", "false"));
    registry.publish("broken", Map.of("install", "exit 3"));
    Site.configure(
        server.home(),
        Map.of(
            "packages",
            Map.of("registries", List.of(Map.of("manager", "npm", "url", registry.url())))));
    SecretStore.ofNode(server.home()).put("NPM_LOGIN", Verdaccio.LOGIN);
  }

  @AfterAll
  static void stop() throws IOException {
    registry.close();
    Files.delete(server.home().resolve("config.yaml"));
  }

  static String usualRegistry(Path folder) {
    return Programs.run(
        folder,
        "env",
        "-i",
        "PATH=" + System.getenv("PATH"),
        "npm",
        "config",
        "get",
        "registry",
        "--userconfig=/dev/null",
        "--globalconfig=none");
  }

  /** A project whose lockfile holds the addresses that npm uses when nothing tells it otherwise. */
  private static Repo project(Path folder, String... names) throws IOException {
    String usual = usualRegistry(folder);
    Map<String, String> versions =
        Stream.of(names).collect(Collectors.toMap(name -> name, name -> "1.0.0"));
    Map<String, Object> packages = new HashMap<>(Map.of("", Map.of("dependencies", versions)));
    for (String name : names) {
      packages.put(
          "node_modules/" + name,
          Map.of(
              "version",
              "1.0.0",
              "hasInstallScript",
              name.equals("scripted"),
              "resolved",
              usual + name + "/-/" + name.replaceFirst(".*/", "") + "-1.0.0.tgz"));
    }
    return Repo.withGreeting(folder)
        .commit(".gitignore", "node_modules\n")
        .commit(
            ".npmrc",
            "audit=false\n@acme:registry="
                + usual
                + "\n"
                + usual.substring("https:".length())
                + ":_authToken=${NPM_TOKEN}\n")
        .commit("package.json", new String(Json.bytes(Map.of("dependencies", versions)), UTF_8))
        .commit(
            "package-lock.json",
            new String(Json.bytes(Map.of("lockfileVersion", 3, "packages", packages)), UTF_8));
  }

  @Test
  void aPrivateScopeInstallsWithNoSettingsAndTheRecordsMatch(@TempDir Path folder)
      throws IOException {
    Map<String, String> acme =
        Map.of(
            "manager",
            "npm",
            "url",
            registry.url(),
            "scope",
            "@acme",
            "secret",
            "NPM_LOGIN",
            "auth",
            "basic");
    try (Driven run =
        Driven.start(
            server,
            Optional.of(project(folder, "plain", "@acme/ui")),
            "network",
            NETWORK,
            "packages",
            Map.of("registries", List.of(acme)))) {
      assertThat(
              run.ok(
                  "npm ci --silent && npm install --silent extra && node -p 'require(\"@acme/ui\")'"))
          .isEqualTo("@acme/ui");
      assertThat(run.ok("cat package-lock.json; env"))
          .doesNotContain(registry.url(), "cordon.internal", "masked");
      assertThat(run.fails("npm pkg set name=mine version=1.0.0; NPM_TOKEN=x npm publish"))
          .contains("refuses PUT");
      assertThat(run.records("install", 3))
          .hasSize(3)
          .allSatisfy(
              install -> {
                String name = install.at("/download/name").asString();
                assertThat(install.get("digest").asString())
                    .isEqualTo(Digest.of(ARCHIVES.get(name)).toString());
                assertThat(install.at("/download/locked").asBoolean())
                    .isEqualTo(!name.equals("extra"));
                assertThat(install.get("command").isString()).isTrue();
              });
      String sbom = run.evidence(server, "sbom");
      assertThat(Json.MAPPER.readTree(sbom).findValuesAsString("purl"))
          .containsExactly(
              "pkg:npm/%40acme/ui@1.0.0", "pkg:npm/extra@1.0.0", "pkg:npm/plain@1.0.0");
    }
  }

  @Test
  void theLockfileOfAClonesBaseCountsAndOneThatIsWrittenThereDoesNot(@TempDir Path folder)
      throws IOException {
    Repo repo = project(folder, "plain");
    String url = "http://git.test/.git";
    try (GitServer git = new GitServer(repo);
        Driven run =
            Driven.start(
                server,
                Optional.empty(),
                "network",
                Map.of(
                    "allow",
                    List.of(
                        "preset:npm",
                        Map.of(
                            "host",
                            "git.test",
                            "connect_to",
                            URI.create(git.url()).getAuthority()))),
                "packages",
                Map.of("lockfile", "required"))) {
      run.ok(
          "git clone -q "
              + url
              + " ~/shop && echo '{\"packages\": {\"node_modules/extra\": {\"version\": \"1.0.0\"}}}' > ~/shop/npm-shrinkwrap.json");
      run.api()
          .post(
              "/v1/runs/" + run.id() + "/clone",
              Map.of("repo", url, "commit", repo.git("rev-parse", "HEAD"), "folder", "~/shop"))
          .expect(200);

      run.ok("cd ~/shop && rm npm-shrinkwrap.json && npm ci --silent");
      assertThat(run.fails("cd ~/shop && npm install extra")).contains("lockfile");
    }
  }

  @Test
  void anInstallHoldsTheScriptsThatRanAndWhatItDidToTheLockfile(@TempDir Path folder)
      throws IOException {
    Repo repo = project(folder, "plain", "scripted");
    Digest locked = Digest.of(Files.readAllBytes(folder.resolve("package-lock.json")));
    try (Driven run = Driven.start(server, Optional.of(repo), "network", NETWORK)) {
      run.ok("npm ci --ignore-scripts && ! ls /tmp/ran");
      run.ok(
          "sed -i 's/\"plain\":\"1.0.0\"/\"twice\":\"1.0.0\"/; s/^{/{\"name\":\"own\",\"scripts\":{\"prepare\":\"pwd\",\"test\":\"ls\"},/' package.json");
      run.ok("npm install && npm test");
      run.ok("npm rebuild scripted && ls /tmp/ran");
      run.fails("npm install broken");
      run.ok("rm package-lock.json");
      run.records("lockfile", 2);

      JsonNode installs =
          run.api().get("/v1/evidence/" + run.id() + "/installs").expect(200).json().get("items");
      assertThat(installs.values())
          .extracting(
              item -> item.get("text").asString().replaceFirst(" &&.*", ""),
              item -> item.get("packages").size(),
              item -> item.get("scripts").findValuesAsString("script"),
              item -> item.get("lockfiles").size())
          .containsExactly(
              tuple("npm ci --ignore-scripts", 2, List.of(), 0),
              tuple("npm install", 1, List.of("preinstall", "install", "prepare"), 1),
              tuple("npm rebuild scripted", 0, List.of("postinstall"), 0),
              tuple("npm install broken", 1, List.of("install"), 0),
              tuple("rm package-lock.json", 0, List.of(), 1));
      assertThat(installs.at("/1/lockfiles/0/before").asString()).isEqualTo(locked.toString());
      assertThat(run.evidence(server, "installs"))
          .containsSubsequence(
              "$ npm install && npm test",
              "npm twice@1.0.0, in no lockfile",
              "npm twice@1.0.0 preinstall: sh -c 'sh -c true'",
              "npm own prepare: sh -c pwd",
              "package-lock.json changed",
              "+ twice@1.0.0",
              "- plain@1.0.0",
              "npm scripted@1.0.0 postinstall",
              "npm broken@1.0.0 install",
              "package-lock.json is gone");
      assertThat(run.api().get("/v1/evidence/" + run.id() + "/sbom").text())
          .contains("{\"name\":\"cordon:install_script_ran\",\"value\":\"postinstall\"}");

      run.api()
          .send("PUT", "/v1/runs/" + run.id() + "/files?path=web/go.sum", "m.test/a v1 h1:x\n");
      run.api().finish(run.id());
      run.api().await(run.id(), "in_review");
      assertThat(run.event("TrafficRecorded").get("lockfiles").toString())
          .isEqualTo("[\"package-lock.json\",\"web/go.sum\"]");
    }
  }

  @Test
  void theDefaultPolicyLetsALockfileFlowAndAsksOnceAboutTheRest(@TempDir Path folder)
      throws IOException {
    Api api = server.api();
    String id =
        api.submit(
            Map.of(
                "repo",
                project(folder, "plain").toString(),
                "setup",
                "npm ci",
                "commands",
                "npm pack extra scripted"));
    JsonNode question = api.pending(id);
    assertThat(question.at("/details/rule").asString()).isEqualTo("packages.lockfile");
    api.decide(question, "approve", "").expect(200);
    api.await(id, "in_review");
    assertThat(api.pending(id).at("/details/findings").asString())
        .contains("no lockfile named: 'extra@1.0.0', 'scripted@1.0.0'");
    api.cancel(id);
  }

  @Test
  void limitsHoldHoweverTheInstallIsStarted(@TempDir Path folder) throws IOException {
    Api api = server.api();
    Map<String, String> limits =
        Map.of("lockfile", "required", "install_scripts", "require_approval", "deny", "plain");
    try (Driven run =
        Driven.start(
            server,
            Optional.of(project(folder, "plain", "scripted")),
            "network",
            NETWORK,
            "packages",
            limits)) {
      String fetch = "curl -sS --fail-with-body $(npm config get registry)";
      assertThat(run.fails(fetch + "plain/-/plain-1.0.0.tgz")).contains("under packages.deny");
      assertThat(
              run.fails(
                  "sed -i s/plain/extra/g package*.json; " + fetch + "%65xtra/-/extra-1.0.0.tgz"))
          .contains("in no lockfile");
      api.begin(run.id(), "scripts", "mkdir /tmp/p; cd /tmp/p; npm install --no-audit scripted");
      JsonNode question = api.pending(run.id());
      assertThat(question.at("/details/reason").asString())
          .contains("scripted 1.0.0 has install scripts (postinstall)");
      run.fails("ls /tmp/ran");
      api.decide(question, "approve", "").expect(200);
      assertThat(api.awaitCommand(run.id(), "scripts", "exited").get("exit_code").asInt()).isZero();
      assertThat(run.records("install", 1).get(0).get("approved_by")).hasSize(1);
    }
    try (Driven run =
        Driven.start(
            server,
            Optional.empty(),
            "network",
            NETWORK,
            "packages",
            Map.of("min_release_age", "1d"))) {
      assertThat(run.fails("npm pack plain")).contains("released less than 1d ago");
    }
  }
}
