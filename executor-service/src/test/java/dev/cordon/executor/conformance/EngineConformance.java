package dev.cordon.executor.conformance;

import static dev.cordon.executor.conformance.Run.error;
import static dev.cordon.executor.conformance.Run.output;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The suite on the engine that {@code scripts/with-engine} starts, and on no other. */
@Tag("engine")
abstract class EngineConformance extends Conformance {
  private static FileChannel turn;

  /** These tests count the engine's containers, so test processes take turns with it. */
  @BeforeAll
  static void takeTheEngine() throws IOException {
    turn = FileChannel.open(Path.of("target/engine.lock"), CREATE, WRITE);
    turn.lock();
  }

  @AfterAll
  static void giveUpTheEngine() throws IOException {
    turn.close();
  }

  static String setting(String name) {
    String value = System.getenv(name);
    assertThat(value).as("%s: run these tests through scripts/with-engine", name).isNotNull();
    return value;
  }

  static Map<String, String> engine() {
    return Map.of("DOCKER_HOST", setting("CORDON_TEST_ENGINE"));
  }

  static String docker(String... words) {
    ProcessBuilder client = new ProcessBuilder("docker", "--host", setting("CORDON_TEST_ENGINE"));
    client.command().addAll(List.of(words));
    return Programs.run(client).strip();
  }

  @Override
  Optional<String> image() {
    return Optional.of(setting("CORDON_TEST_IMAGE"));
  }

  @AfterEach
  @Override
  void nothingIsLeft() throws IOException {
    super.nothingIsLeft();
    assertThat(docker("ps", "--all", "--quiet")).as("containers").isEmpty();
    Path folder = Path.of(URI.create(setting("CORDON_TEST_ENGINE")).getPath()).getParent();
    assertThat(Site.processesWith("cgroup", folder.getFileName().toString()))
        .as("processes in the engine's cgroups")
        .isEmpty();
  }

  @Test
  void anImageGivesItsVariablesAndNothingThatRunsOrIsWritable() throws IOException {
    String container = docker("create", "--network=none", setting("CORDON_TEST_IMAGE"), "true");
    docker(
        "commit",
        "-c",
        "ENV FROM_IMAGE=yes HOME=/root",
        "-c",
        "ENTRYPOINT [\"/absent\"]",
        "-c",
        "CMD [\"extra\"]",
        "-c",
        "USER root",
        "-c",
        "VOLUME /data",
        container,
        "cordon-test:opinionated");
    docker("rm", container);

    Sandbox sandbox = site().start(site().spec().image("cordon-test:opinionated"));
    assertThat(output(sandbox, "echo $FROM_IMAGE $HOME $(id -un)"))
        .isEqualTo("yes /home/sandbox sandbox\n");
    error(sandbox, "touch /data/new");
    assertThat(sandbox.warnings()).contains("The image's volume /data is empty and read-only.");
    assertThat(docker("volume", "ls", "--quiet")).isEmpty();
  }

  @Test
  void aServiceImageAnswersOnTheSandboxsLoopbackAndEndsWithIt() throws IOException {
    site().file("private", "canary");
    Sandbox sandbox = site().start();
    Run service = new Run();
    service.command =
        sandbox.startImage(serviceImage(), 5432, Map.of("GREETING", "hello"), service);
    assertThat(sandbox.awaitPort(5432, Duration.ofSeconds(60))).as(service.err()).isTrue();
    assertThat(service.out()).isEqualTo("hello sandbox /data\n");
    assertThat(output(sandbox, "exec 3<>/dev/tcp/127.0.0.1/5432; echo ping >&3; head -n 1 <&3"))
        .isEqualTo("ping\n");
    sandbox.close();
    assertThat(service.outcome()).isInstanceOf(Outcome.Killed.class);
  }

  @Test
  void aServiceImageThatIsStoppedOrAbandonedIsRemoved() throws IOException {
    Sandbox sandbox = site().start();
    String image = serviceImage();
    Command service = sandbox.startImage(image, 5432, Map.of(), new Run());
    sandbox.awaitPort(5432, Duration.ofSeconds(60));
    service.kill();
    Run.until(() -> docker("ps", "--all", "--quiet").lines().count() == 1);
    assertThat(sandbox.awaitPort(5432, Duration.ZERO)).isFalse();

    sandbox.startImage(image, 5432, Map.of(), new Run());
    site().runtime.removeLeftovers(site().state);
    assertThat(docker("ps", "--all", "--quiet")).isEmpty();
  }

  private static String serviceImage() {
    String text =
        "touch /data/a /run/a && echo $GREETING $(id -un) $PWD $(find /workspace -type f) && exec /specimen echo 5432";
    String container =
        docker(
            "create",
            "--network=none",
            "--entrypoint=sh",
            "--workdir=/data",
            setting("CORDON_TEST_IMAGE"),
            "-c",
            text);
    docker("cp", Programs.specimen().toString(), container + ":/specimen");
    docker("commit", "-c", "VOLUME /data", container, "cordon-test:service");
    docker("rm", container);
    return "cordon-test:service";
  }

  @Test
  void anImageWithoutBashSaysSo() throws IOException {
    site().runtime.probe();
    Run run = Run.start(site().start(site().spec().image("cordon-trial:empty")), "true");
    assertThat(run.outcome())
        .isEqualTo(new Outcome.NotStarted("cannot run bash: No such file or directory"));
  }
}
