package dev.cordon.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HealthCheck;
import com.github.dockerjava.api.model.HostConfig;
import dev.cordon.system.cluster.Tool;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.testcontainers.containers.Container;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Services of {@code compose.yaml} on the test engine, each with the command, mounts and privileges
 * that the file gives it. The engine has no bridge, so they share one loopback, to which every name
 * leads. An outside image is the base image, with this machine's programs mounted in it.
 */
final class Stack implements AutoCloseable {
  static final String BASE = "cordon-test-base:latest";

  private static final String STAND_IN =
      Checkout.ROOT.resolve("system-tests/src/test/resources/stand-ins/stand-in").toString();

  private final JsonNode services;
  private final GenericContainer<?> network;
  private final Map<String, GenericContainer<?>> containers = new ConcurrentHashMap<>();
  private final List<String> volumes = new CopyOnWriteArrayList<>();

  /** The engine's API has these two, and docker-java does not. */
  private static final class Unmasked extends HostConfig {
    @JsonProperty("MaskedPaths")
    List<String> masked() {
      return List.of();
    }

    @JsonProperty("ReadonlyPaths")
    List<String> readOnly() {
      return List.of();
    }
  }

  Stack(Deployment deployment) throws IOException, ReflectiveOperationException {
    TestEngine.choose();
    services = deployment.services();
    deployment.edit("site/proxy/nginx.conf", " resolve;", ";");
    network = new GenericContainer<>(BASE).withNetworkMode("none").withCommand("sleep", "infinity");
    Stream.of(
            "kafka registry postgres s3 proxy gateway policy evidence review node-a node-b cordon.test"
                .split(" ", -1))
        .forEach(name -> network.withExtraHost(name, "127.0.0.1"));
    network.start();
  }

  /** Starts services side by side, and does not wait for them. */
  void start(String... names) {
    Stream.of(names).parallel().forEach(name -> start(name, services.get(name), List.of()));
  }

  /** Starts the command's image with nothing to do, and with these mounts. */
  void startClient(String name, String... mounts) {
    ObjectNode client = services.get("kafka-setup").deepCopy().asObject();
    client.remove(List.of("command", "volumes", "working_dir"));
    client.putArray("entrypoint").add("sleep").add("infinity");
    start(name, client, List.of(mounts));
  }

  /** Waits until each passes its health check, or if it has none, until it has ended well. */
  void await(String... names) {
    for (String name : names) {
      Wait.until(
          name + " is ready; see target/logs",
          () -> {
            ContainerState state = get(name).getCurrentContainerInfo().getState();
            if (state.getRunning()) {
              return state.getHealth() != null && state.getHealth().getStatus().equals("healthy");
            }
            assertThat(state.getExitCodeLong()).as("%s: %s", name, get(name).getLogs()).isZero();
            return true;
          });
    }
  }

  Outcome exec(String name, String... command) throws IOException, InterruptedException {
    Container.ExecResult result = get(name).execInContainer(command);
    return new Outcome(result.getExitCode(), result.getStdout() + result.getStderr());
  }

  GenericContainer<?> get(String name) {
    return containers.get(name);
  }

  @Override
  public void close() throws IOException {
    Path logs = Files.createDirectories(Path.of("target/logs"));
    try {
      for (String name : containers.keySet()) {
        if (get(name).getContainerId() != null) {
          Files.writeString(logs.resolve("image-" + name + ".log"), get(name).getLogs());
        }
      }
    } finally {
      containers.values().parallelStream().forEach(GenericContainer::stop);
      network.stop();
      volumes.stream()
          .distinct()
          .forEach(volume -> network.getDockerClient().removeVolumeCmd(volume).exec());
    }
  }

  private void start(String name, JsonNode service, List<String> moreMounts) {
    boolean ours = service.get("image").asString().startsWith("localhost/");
    List<String> mounts = new ArrayList<>(moreMounts);
    Map<String, String> scratch = new HashMap<>();
    words(service.path("tmpfs"))
        .forEach(it -> scratch.put(it.split(":", 2)[0], it.split(":", 2)[1]));
    for (JsonNode volume : service.path("volumes")) {
      String source = volume.get("source").asString();
      String target = volume.get("target").asString();
      if (volume.get("type").asString().equals("bind")) {
        mounts.add(source + ":" + target + ":ro");
      } else if (ours) {
        volumes.add(source);
        mounts.add(source + ":" + target);
      } else {
        scratch.put(target, "mode=1777");
      }
    }
    GenericContainer<?> container =
        new GenericContainer<>(ours ? service.get("image").asString() + ":latest" : BASE)
            .withStartupCheckStrategy(new Started())
            .withEnv("CORDON_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m");
    service
        .path("environment")
        .forEachEntry((key, value) -> container.withEnv(key, value.asString()));
    if (service.has("hostname")) {
      // A container in another's network has that one's host name.
      container.withEnv("CORDON_PROCESS", service.get("hostname").asString());
    }
    if (!ours) {
      scratch.put("/tmp", "exec,mode=1777");
      standIn(container, mounts);
    }
    List<String> options = new ArrayList<>(words(service.get("security_opt")));
    HostConfig host =
        (options.remove("systempaths=unconfined") ? new Unmasked() : new HostConfig())
            .withSecurityOpts(options)
            .withCapDrop(
                words(service.get("cap_drop")).stream()
                    .map(Capability::valueOf)
                    .toArray(Capability[]::new))
            .withReadonlyRootfs(service.path("read_only").asBoolean(false))
            .withInit(service.path("init").asBoolean(false))
            .withTmpFs(scratch)
            .withBinds(mounts.stream().map(Bind::parse).toList())
            .withNetworkMode("container:" + network.getContainerId());
    container.withCreateContainerCmdModifier(
        create -> {
          create.withHostConfig(host).withCmd(words(service.path("command")));
          if (!words(service.path("entrypoint")).isEmpty()) {
            create.withEntrypoint(words(service.path("entrypoint")));
          }
          if (service.has("working_dir")) {
            create.withWorkingDir(service.get("working_dir").asString());
          }
          if (!ours) {
            create.withUser("nobody");
          }
          create.withHealthcheck(
              new HealthCheck()
                  .withTest(words(service.at("/healthcheck/test")))
                  .withInterval(Duration.ofSeconds(3).toNanos()));
        });
    containers.put(name, container);
    container.start();
  }

  private static void standIn(GenericContainer<?> container, List<String> mounts) {
    List<String> folders = new ArrayList<>(List.of("/stand-ins"));
    mounts.add("/usr:/usr:ro");
    for (String program : List.of("nginx", "weed", "initdb")) {
      Path bin = Path.of(Tool.named(program)).getParent();
      folders.add(bin.toString());
      if (!bin.startsWith("/usr") && !mounts.toString().contains(bin.getParent() + ":")) {
        mounts.add(bin.getParent() + ":" + bin.getParent() + ":ro");
      }
    }
    mounts.add(Checkout.SERVER_JAR.getParent() + ":/server:ro");
    mounts.add(Path.of("target/test-classes").toAbsolutePath() + ":/tests:ro");
    Stream.of(
            "/opt/kafka/bin/kafka-storage.sh",
            "/opt/kafka/bin/kafka-server-start.sh",
            "/stand-ins/schema-registry-start",
            "/stand-ins/docker-entrypoint.sh")
        .forEach(script -> mounts.add(STAND_IN + ":" + script + ":ro"));
    container
        .withEnv("PATH", String.join(":", folders) + ":/usr/bin:/bin")
        .withEnv("STAND_IN_CLASSES", "/server/lib/*:/tests");
  }

  /** Compose writes a dollar twice. */
  private static List<String> words(JsonNode list) {
    return list.valueStream().map(word -> word.asString().replace("$$", "$")).toList();
  }

  /** A container that has ended already has started too; {@link #await} says how it went. */
  private static final class Started extends StartupCheckStrategy {
    @Override
    public StartupStatus checkStartupState(DockerClient client, String id) {
      return StartupStatus.SUCCESSFUL;
    }
  }
}
