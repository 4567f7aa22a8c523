package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static dev.cordon.executor.conformance.Run.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.bubblewrap.Bubblewrap;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What bubblewrap shows of the node. */
interface NodeCases extends GateCases {
  @Test
  default void theNodesJavaAndCertificatesWork() throws IOException {
    site()
        .file(
            "Hello.java",
            """
        class Hello {
          public static void main(String[] words) throws Exception {
            var trust = javax.net.ssl.TrustManagerFactory.getInstance("PKIX");
            trust.init((java.security.KeyStore) null);
            var manager = (javax.net.ssl.X509TrustManager) trust.getTrustManagers()[0];
            System.out.println(manager.getAcceptedIssuers().length > 0);
            System.out.println(System.getProperty("user.home"));
            System.out.println(java.net.InetAddress.getLocalHost().isLoopbackAddress());
          }
        }
        """);
    Sandbox sandbox = site().start();
    assertThat(output(sandbox, "java -XX:TieredStopAtLevel=1 Hello.java"))
        .isEqualTo("true\n/home/sandbox\ntrue\n");
    assertThat(output(sandbox, "mvn --version")).contains("Apache Maven");
    assertThat(
            output(
                sandbox,
                "echo 'int main(void) { return 0; }' | cc -x c - && ./a.out && echo b | awk '{print}'"))
        .isEqualTo("b\n");
  }

  @Test
  default void aPushInsideNpmTestGoesOnOrFailsAsAnswered() throws IOException {
    site().file("package.json", "{\"scripts\": {\"test\": \"./release.sh\"}}");
    site().script("release.sh", "git push -q /tmp/remote HEAD:refs/heads/pushed");
    try (Sandbox first = site().start()) {
      output(first, "git init -q && git commit -q --allow-empty -m one");
    }
    assertPushIsHeld(gated("git"), "npm --offline --no-update-notifier test");
  }

  @Test
  default void toolchainsInAHomeWorkWithoutItsSecrets() throws IOException {
    Path home = site().root.resolve("someone");
    List<String> programs =
        List.of(
            ".nvm/versions/node/v22/bin/tool-a",
            ".pyenv/shims/tool-b",
            ".sdkman/candidates/maven/3.9/bin/tool-c",
            ".cargo/bin/rustup",
            "bin/tool-d",
            ".local/share/pipx/venvs/e/bin/tool-e",
            "project/bin/tool-f");
    List<String> needed =
        List.of(
            ".nvm/versions/node/v22/lib/x",
            ".pyenv/versions/3.13/x",
            ".sdkman/candidates/maven/3.9/conf/x",
            ".rustup/toolchains/stable/x",
            ".rustup/settings.toml",
            ".local/share/pipx/venvs/e/lib/x");
    List<String> secrets =
        List.of(
            ".ssh/id",
            ".npmrc",
            ".nvm/versions/node/v22/etc/npmrc",
            ".cargo/credentials.toml",
            ".sdkman/candidates/maven/3.9/conf/settings.xml",
            ".local/share/keyrings/login",
            ".pyenv/plugins/cordon/token",
            "project/.git/config",
            "project/lib/code",
            "project/.env",
            ".pyenv/versions/3.13/pip.conf");
    for (List<String> names : List.of(programs, needed, secrets)) {
      for (String name : names) {
        Files.createDirectories(home.resolve(name).getParent());
        Files.setPosixFilePermissions(
            Files.writeString(
                home.resolve(name), secrets.contains(name) ? "canary" : "#!/bin/sh\n"),
            PosixFilePermissions.fromString("rwxr-xr-x"));
      }
    }
    Files.createSymbolicLink(home.resolve(".sdkman/candidates/maven/current"), Path.of("3.9"));
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve(".local/bin")).resolve("tool-e"),
        home.resolve(programs.get(5)));
    String path =
        Stream.of(
                ".nvm/versions/node/v22/bin",
                ".pyenv/shims",
                ".sdkman/candidates/maven/current/bin",
                ".cargo/bin",
                "bin",
                ".local/bin",
                "project/bin",
                "",
                ".pyenv/plugins/cordon")
            .map(folder -> home.resolve(folder) + ":")
            .collect(Collectors.joining());
    Runtime runtime =
        new Bubblewrap(
            home.resolve(".pyenv/plugins/cordon"),
            Map.of("HOME", home.toString(), "PATH", path + ".:/usr/bin:/bin", "TOKEN", "canary"));

    try (Sandbox sandbox = runtime.start(site().spec().build())) {
      output(sandbox, "tool-a && tool-b && tool-c && rustup && tool-d && tool-e && tool-f");
      output(sandbox, "cd " + home + " && cat " + String.join(" ", needed));
      assertThat(
              output(sandbox, "grep -Rl canary " + home + "; env | grep canary; echo $RUSTUP_HOME"))
          .isEqualTo(home + "/.rustup\n");
      assertThat(error(sandbox, "touch " + home + "/.cargo/bin/new")).contains("Read-only");
    }
  }

  @Test
  default void aServerThatListensOnlyOnIpv6IsReached() throws IOException {
    Sandbox sandbox = site().withSpecimen().start();
    output(sandbox, "./specimen echo6 3000 &");
    assertThat(sandbox.awaitPort(3000, Duration.ofSeconds(20))).isTrue();
  }

  @Test
  default void aSandboxEndsWithAServerThatIsKilled() throws IOException {
    Process server =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DoomedServer.class.getName(),
                site().home.toString())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(server.inputReader(UTF_8).readLine()).isEqualTo("up");
      assertThat(Site.processesWith("mountinfo", site().root.getFileName().toString()))
          .isNotEmpty();
    } finally {
      server.destroyForcibly();
    }
    until(() -> Site.processesWith("mountinfo", site().root.getFileName().toString()).isEmpty());
    assertThat(output(site().start(), "cat ~/kept")).isEqualTo("kept\n");
  }
}
