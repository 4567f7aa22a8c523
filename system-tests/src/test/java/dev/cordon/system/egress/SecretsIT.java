package dev.cordon.system.egress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.platform.snapshot.Item;
import dev.cordon.platform.snapshot.SnapshotReader;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.platform.snapshot.Stored;
import dev.cordon.schemas.run.RunId;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Wait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@ExtendWith(SharedServer.class)
class SecretsIT {
  private static final String CURL = "curl -sS --fail-with-body ";

  /** Every value holds it, and nothing else does. */
  private final String canary = "canary" + UUID.randomUUID().toString().replace("-", "");

  private final Server server;
  private final Api api;

  SecretsIT(Server server) {
    this.server = server;
    api = server.api();
  }

  @AfterEach
  void forgetSettings() throws IOException {
    Files.deleteIfExists(server.home().resolve("config.yaml"));
  }

  @Test
  void noValueIsStoredAnywhereHoweverItIsUsed(@TempDir Path folder) throws Exception {
    for (String name : List.of("OPEN", "OWN", "BROKERED", "DENIED", "UNNAMED")) {
      set(name, canary + "/\"" + name);
    }
    Files.writeString(folder.resolve("minted"), canary + "-MINTED\n");
    Site.configure(
        server.home(),
        Map.of(
            "secrets",
            Map.of(
                "providers",
                Map.of(
                    "MINTED",
                    Map.of(
                        "mint",
                        "cat " + folder + "/minted",
                        "revoke",
                        "cat > " + folder + "/revoked")))));
    Repo repo =
        Repo.withGreeting(folder.resolve("repo"))
            .commit("gated.sh", "whoami \"$OPEN\"\n")
            .commit(
                "own.sh",
                "echo \"own=$OWN\"; echo $$ > /tmp/own; until [ -e /tmp/go ]; do sleep 0.05; done\n");
    try (Site site = Site.secure("api.test");
        Site other = Site.plain().put("/", "other")) {
      site.on(
          "/echo",
          exchange -> {
            String login = exchange.getRequestHeaders().getFirst("Authorization");
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
              out.write(Json.bytes(Map.of("got", login)));
            }
            exchange.getResponseHeaders().set("X-Echo", login);
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            Site.answer(exchange, 200, packed.toByteArray());
          });
      Driven run =
          Driven.start(
              server,
              Optional.of(repo),
              "network",
              Map.of("allow", List.of(site.rule("api.test"), other.rule("other.test"))),
              "workspace",
              Map.of("checkpoints", true, "mode", "persistent"),
              "artifacts",
              Map.of("capture", "out/"),
              "secrets",
              Map.of(
                  "expose",
                      List.of(
                          "OPEN",
                          "MINTED",
                          "DENIED",
                          Map.of("name", "OWN", "commands", "bash own.sh")),
                  "broker", List.of(Map.of("name", "BROKERED", "host", "api.test")),
                  "deny", "DENIED"));
      assertThat(run.ok("echo \"$OPEN $MINTED [$OWN$DENIED$UNNAMED]\""))
          .isEqualTo("[masked:OPEN] [masked:MINTED] []");
      useOwnSecret(run);
      spellInEveryWay(run);
      useBrokered(run, site, other);
      api.post("/v1/runs/" + run.id() + "/pause", "");
      api.await(run.id(), "paused");
      assertThat(holdersInSnapshots(run)).as("Cordon puts no value in a snapshot").isEmpty();
      api.post("/v1/runs/" + run.id() + "/resume", "");
      api.await(run.id(), "running");
      run.ok(
          "mkdir out; echo ok > ok.txt; echo ok > out/ok; (echo; echo \"$OPEN\") >> greeting.txt; echo \"$MINTED\" | base64 > out/log; touch \"$MINTED\"; ln -s \"$MINTED\" link");
      api.finish(run.id());
      JsonNode review = api.pending(run.id());
      assertThat(review.at("/details/findings").asString())
          .contains(
              "line 3 holds the secret OPEN: greeting.txt",
              "out/log",
              "its name holds a secret",
              ": link");
      assertThat(review.at("/details/secrets_used").asString())
          .isEqualTo("BROKERED\nMINTED\nOPEN\nOWN");
      assertThat(api.get("/v1/evidence/" + run.id() + "/patch").text())
          .contains("ok.txt")
          .doesNotContain("greeting.txt");
      assertThat(folder.resolve("revoked")).hasContent(canary + "-MINTED");
      api.decide(review, "approve", "").expect(200);
      api.awaitClosed(run.id(), "delivered");
      assertThat(holdersInSnapshots(run))
          .as("files are never altered, so a snapshot has what a command wrote, and only that")
          .containsExactlyInAnyOrder(
              "/workspace/project/greeting.txt",
              "/workspace/project/out/log",
              "/workspace/project/link",
              "/workspace/project/" + canary + "-MINTED");
      assertThat(holders(bytes -> unpacked(bytes).contains("[masked:OWN]")))
          .as("the search can read the topics, the tables and the bundle")
          .extracting(file -> server.home().relativize(file).getName(0).toString())
          .contains("kafka", "tables", "blobs");
      assertThat(holders(this::holdsCanary))
          .as("only the store has values")
          .hasSize(5)
          .allMatch(file -> file.startsWith(server.home().resolve("secrets")));
    }
  }

  @Test
  void aPromptIsShownThoughItsEndCouldBeginASecret() throws IOException {
    SecretStore.ofNode(server.home()).put("QUIET", canary);
    try (Driven run =
        Driven.start(server, Optional.empty(), "secrets", Map.of("expose", "QUIET"))) {
      api.begin(
          run.id(),
          "prompt",
          "printf 'use npm'; echo abc >&2; until [ -e /tmp/go ]; do sleep 0.05; done; echo \"${QUIET:1}\" >&2");
      Wait.until(
          "all of its output is shown",
          () -> api.command(run.id(), "prompt"),
          now ->
              now.get("stdout").asString().equals("use npm")
                  && now.get("stderr").asString().equals("abc\n"));
      run.ok("touch /tmp/go");
      assertThat(api.awaitCommand(run.id(), "prompt", "exited").get("stderr").asString())
          .isEqualTo("abc\n[masked:QUIET]\n");
    } finally {
      SecretStore.ofNode(server.home()).remove("QUIET");
    }
  }

  private void useOwnSecret(Driven run) {
    api.begin(run.id(), "own", "bash own.sh");
    assertThat(
            run.fails(
                "until [ -s /tmp/own ]; do sleep 0.05; done; cat /proc/$(cat /tmp/own)/environ"))
        .contains("Permission denied");
    run.ok("touch /tmp/go");
    assertThat(api.awaitCommand(run.id(), "own", "exited").get("stdout").asString())
        .isEqualTo("own=[masked:OWN]\n");
  }

  private static void spellInEveryWay(Driven run) {
    for (String way :
        List.of(
            "printf %s \"${OPEN:0:9}\"; sleep 0.1; printf %s \"${OPEN:9}\"",
            "echo \"$OPEN\" | fold -w 7",
            "node -p 'encodeURIComponent(process.env.OPEN)'",
            "node -p 'JSON.stringify({a: process.env.OPEN})'",
            "printf %s \"$OPEN\" | base64 -w 20",
            "printf x%s \"$OPEN\" | base64",
            "printf xy%s \"$OPEN\" | base64")) {
      assertThat(run.ok(way)).as(way).contains("[masked:OPEN]");
    }
    run.ok("/bin/echo \"$OPEN\"; bash gated.sh; curl -s \"http://other.test/$MINTED?$MINTED\"");
    assertThat(run.fails(CURL + "http://$MINTED.test/")).contains("holds a secret");
  }

  private void useBrokered(Driven run, Site site, Site other) {
    String value = canary + "/\"BROKERED";
    run.ok(
        CURL
            + "-i -H \"Authorization: Bearer $BROKERED\" https://api.test/echo > /tmp/echo; "
            + CURL
            + "-i -u \"me:$BROKERED\" https://api.test/echo >> /tmp/echo");
    assertThat(site.asked)
        .extracting(Site.Asked::authorization)
        .containsExactly(
            "Bearer " + value,
            "Basic " + Base64.getEncoder().encodeToString(("me:" + value).getBytes(UTF_8)));
    // The files route gives the bytes that the sandbox has, unmasked.
    String echoed = api.get("/v1/runs/" + run.id() + "/files?path=/tmp/echo").expect(200).text();
    assertThat(echoed).contains("{\"got\":\"Bearer [masked:BROKERED]\"}");
    assertThat(holdsCanary(echoed.getBytes(UTF_8))).isFalse();
    run.ok(CURL + "-H \"Authorization: $BROKERED\" http://other.test/");
    assertThat(other.asked.get(other.asked.size() - 1).authorization())
        .startsWith("cordon-placeholder-");
  }

  private void set(String name, String value) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Checkout.java("-jar", Checkout.CLI_JAR.toString(), "secret", "set", name));
    builder.environment().put("CORDON_HOME", server.home().toString());
    Process cli = builder.start();
    try (OutputStream in = cli.getOutputStream()) {
      in.write((value + "\n").getBytes(UTF_8));
    }
    assertThat(cli.waitFor()).isZero();
  }

  /**
   * The server's files that hold a value: the topics, the blobs and bundles, the tables and the
   * logs are all there.
   */
  private List<Path> holders(Predicate<byte[]> holds) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        server.home(),
        new java.nio.file.SimpleFileVisitor<>() {
          @Override
          public java.nio.file.FileVisitResult visitFile(
              Path file, java.nio.file.attribute.BasicFileAttributes attributes)
              throws IOException {
            try {
              if (attributes.isRegularFile()
                  && !file.toString().endsWith("index")
                  && holds.test(Files.readAllBytes(file))) {
                files.add(file);
              }
            } catch (NoSuchFileException expected) {
              // Another test's run was cleaned up meanwhile.
            }
            return java.nio.file.FileVisitResult.CONTINUE;
          }

          @Override
          public java.nio.file.FileVisitResult visitFileFailed(Path file, IOException gone) {
            return java.nio.file.FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  /** The paths that hold a value, in their name or their bytes, in any snapshot once decrypted. */
  private Set<String> holdersInSnapshots(Driven run) throws IOException {
    List<JsonNode> roots =
        api.events(run.id()).stream()
            .filter(event -> event.get("type").asString().equals("SnapshotTaken"))
            .map(event -> event.at("/body/root"))
            .toList();
    assertThat(roots).hasSizeGreaterThan(10);
    SnapshotStore store = new SnapshotStore(server.home());
    Set<String> found = new TreeSet<>();
    try (SnapshotReader reader = store.reader(store.of(new RunId(run.id())))) {
      for (JsonNode root : roots) {
        search(reader, Stored.parse(root.asString()), "", found);
      }
    }
    return found;
  }

  private void search(SnapshotReader reader, Stored folder, String at, Set<String> found)
      throws IOException {
    for (Item item : reader.list(folder).values()) {
      String path = at + "/" + item.name();
      if (path.contains(canary)
          || (!item.isFolder() && holdsCanary(reader.bytes(item.content())))) {
        found.add(path);
      }
      if (item.isFolder()) {
        search(reader, item.content(), path, found);
      }
    }
  }

  private static String unpacked(byte[] bytes) {
    if (bytes.length > 2 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b) {
      try {
        return unpacked(new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return new String(bytes, ISO_8859_1).replace("\n", "");
  }

  private boolean holdsCanary(byte[] bytes) {
    String text = unpacked(bytes);
    return text.contains(canary)
        || IntStream.range(0, 3)
            .mapToObj(
                from ->
                    Base64.getEncoder()
                        .encodeToString(canary.substring(from, from + 30).getBytes(UTF_8)))
            .anyMatch(text::contains);
  }
}
