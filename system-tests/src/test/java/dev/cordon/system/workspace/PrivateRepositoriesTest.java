package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Bench.assertFails;
import static dev.cordon.system.workspace.Shell.sh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Repositories that ask for a credential, reached as config.yaml says. */
class PrivateRepositoriesTest {
  private Path home;
  private Bench bench;
  private Forge forge;

  @BeforeEach
  void start(@TempDir Path root) throws Exception {
    home = root;
    bench = new Bench(root, Transports.forReading(home));
    forge = Forge.guarded(root);
    bench.commit("echo one > a");
    Files.writeString(home.resolve("read.token"), Forge.READ_TOKEN + "\n");
    Files.writeString(home.resolve("write.token"), Forge.WRITE_TOKEN);
  }

  @AfterEach
  void stop() {
    forge.close();
  }

  private void configure(String read, String write) throws IOException {
    Files.writeString(
        home.resolve("config.yaml"), "git:\n  read: [%s]\n  write: [%s]\n".formatted(read, write));
  }

  private String entry(String scope, String token) {
    return "{url: '%s', ca_file: ca.pem, token_file: %s.token}".formatted(forge.url(scope), token);
  }

  private Trial run(String repository) {
    return bench.run().repo(forge.url(repository));
  }

  @Test
  void theNodeReadsAndOnlyTheReviewServiceWrites() throws IOException {
    configure(entry("", "read"), entry("origin", "write"));
    Trial run = run("origin").change("echo two > a");
    assertThat(forge.requests).allMatch(request -> request.endsWith(Forge.READ_TOKEN));
    assertFails(
        "repository_refused", () -> bench.pusher(Transports.forReading(home)).push(run.push()));

    String commit = bench.pusher(Transports.forWriting(home)).push(run.push());
    assertThat(sh(bench.origin, "git rev-parse agent/run-1")).isEqualTo(commit);
    assertThat(sh(home, "grep -rlE 'read-4f|write-77|Authorization' node review blobs || true"))
        .isEmpty();
  }

  @Test
  void aTokenGoesOnlyWhereItsEntrySays() throws IOException {
    configure(
        entry("ori", "read")
            + ", {url: '"
            + forge.url("")
            + "', ca_file: ca.pem}, "
            + entry("moved", "read"),
        "");
    assertThat(assertFails("repository_refused", () -> run("origin").prepare()))
        .hasMessageContaining("git.read");
    assertFails("repository_refused", () -> run("moved/origin").prepare());
    assertFails("unknown_repository", () -> run("moved/../origin").prepare());
    assertThat(forge.requests)
        .filteredOn(request -> request.startsWith("/origin"))
        .hasSize(2)
        .allMatch(request -> request.endsWith(" none"));
  }

  @Test
  void anUnknownCertificateIsRefusedBeforeTheTokenIsSent() throws IOException {
    configure("{url: '" + forge.url("") + "', token_file: read.token}", "");
    assertFails("repository_refused", () -> run("origin").prepare());
    assertThat(forge.requests).isEmpty();
  }

  @Test
  void aTokenInAUrlIsNeverRepeated() throws IOException {
    configure(entry("", "read"), "");
    String url = forge.url("").replace("://", "://me:hunter2@");
    bench.run().repo(url + "origin").prepare();
    assertThat(sh(home, "grep -rl hunter2 node || true")).isEmpty();
    for (String bad :
        List.of(url + "nothing", url + "nothing?t=hunter2", url + "a b", "me:hunter2@host/x")) {
      StringWriter trace = new StringWriter();
      assertFails("unknown_repository", () -> bench.run().repo(bad).prepare())
          .printStackTrace(new PrintWriter(trace));
      assertThat(trace.toString()).doesNotContain("hunter2");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{url: https://x.test, token: hunter2} | token_file",
        "{url: \"https://hunter2@x.test\"} | no credential",
        "{url: \"git@x.test:acme\"} | key_file",
        "{url: https://x.test, key_file: id} | not for HTTPS"
      })
  void aMistakeInTheConfigurationIsNamedWithItsLine(String entry, String hint) throws IOException {
    configure(entry, "");
    assertThat(assertFails("bad_config", () -> run("origin").prepare()))
        .hasMessageContainingAll("config.yaml:2", hint)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ed25519", "ecdsa", "rsa -b 2048"})
  void sshUsesTheConfiguredKey(String keyType) throws IOException {
    try (SshForge ssh = new SshForge(home, keyType)) {
      assertFails("repository_refused", () -> bench.run().repo(ssh.url("origin")).prepare());
      String entry = "{url: '" + ssh.url("") + "', key_file: id, known_hosts_file: known_hosts}";
      configure(entry, entry);
      Trial run = bench.run().repo(ssh.url("origin")).change("echo two > a");
      String commit = bench.pusher(Transports.forWriting(home)).push(run.push());
      assertThat(sh(bench.origin, "git show " + commit + ":a")).isEqualTo("two");
    }
  }

  @Test
  void sshRefusesAWrongKeyAndAnUnknownHost() throws IOException {
    try (SshForge ssh = new SshForge(home, "ecdsa")) {
      sh(home, "ssh-keygen -q -N '' -t ecdsa -f other; : > no_hosts");
      for (String files :
          List.of("other, known_hosts_file: known_hosts", "id, known_hosts_file: no_hosts")) {
        configure("{url: '" + ssh.url("") + "', key_file: " + files + "}", "");
        assertFails("repository_refused", () -> bench.run().repo(ssh.url("origin")).prepare());
      }
      assertThat(home.resolve("no_hosts")).isEmptyFile();
    }
  }

  @Test
  void lfsOverSshAsksTheHostWhereToGo() throws IOException {
    bench.commit(LfsTest.BASE);
    try (SshForge ssh = new SshForge(home, "ecdsa")) {
      configure(
          "{url: '"
              + ssh.url("")
              + "', key_file: id, known_hosts_file: known_hosts, ca_file: ca.pem}",
          "");
      String grant = Base64.getEncoder().encodeToString(("x:" + Forge.READ_TOKEN).getBytes(UTF_8));
      Files.write(
          home.resolve("lfs.json"),
          Json.bytes(
              Map.of(
                  "href",
                  forge.url("origin.git/info/lfs"),
                  "header",
                  Map.of("Authorization", "Basic " + grant))));
      assertThat(bench.run().repo(ssh.url("origin")).prepare().sh("cat a.bin")).isEqualTo("large");
    }
  }

  @Test
  void lfsStorageIsNotGivenTheToken() throws IOException {
    bench.commit(LfsTest.BASE);
    configure(entry("origin", "read"), entry("origin", "write"));
    Trial run = run("origin").change("echo more >> a.bin");
    bench.pusher(Transports.forWriting(home)).push(run.push());
    assertThat(forge.requests)
        .filteredOn(request -> request.startsWith("/storage"))
        .hasSize(2)
        .allMatch(request -> request.endsWith(" none"));
  }
}
