package dev.cordon.executor.docker;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Info;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.core.DockerClientImpl;
import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.zerodep.ZerodepDockerHttpClient;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.SandboxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The node's Docker engine, with its failures put into words. */
final class Engine {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String EMPTY_IMAGE = "cordon-trial:empty";
  private static final int EMPTY_TAR = 1024;

  /** The reference goes into a request's path. */
  private static final Pattern REFERENCE =
      Pattern.compile("(?!.*\\.\\.)[A-Za-z0-9][A-Za-z0-9._/:@-]{0,511}");

  private final String address;
  private @Nullable DockerHttpClient transport;
  private @Nullable DockerClient client;
  private volatile boolean fit;

  Engine(String address) {
    this.address = address;
  }

  <T> T call(String purpose, Function<DockerClient, T> request) throws SandboxException {
    DockerClient docker = client();
    try {
      return request.apply(docker);
    } catch (DockerException e) {
      throw new SandboxException(
          new Problem(
              "The Docker engine refused to "
                  + purpose
                  + ": "
                  + String.valueOf(e.getMessage()).strip(),
              "See the engine's log."),
          e);
    } catch (RuntimeException e) {
      throw new SandboxException(
          new Problem(
              "No Docker engine answers at " + address + " (" + e.getMessage() + ").",
              "Install and start one, let the server's user reach its socket, or set DOCKER_HOST."),
          e);
    }
  }

  /** Refuses an engine on which a sandbox would not work. */
  void checkFitness(boolean gvisor) throws SandboxException {
    if (fit) {
      return;
    }
    Info info = call("describe itself", docker -> docker.infoCmd().exec());
    if (String.valueOf(info.getSecurityOptions()).matches(".*name=(rootless|userns).*")) {
      throw new SandboxException(
          "This Docker engine maps user ids, so a container could not write to its workspace.",
          "Use an engine that is not rootless and has no userns-remap, or choose the bubblewrap runtime.");
    }
    if (gvisor
        && (info.getRuntimes() == null || !info.getRuntimes().containsKey(ContainerPlan.RUNSC))) {
      throw new SandboxException(
          "The Docker engine does not know gVisor.", Container.INSTALL_GVISOR);
    }
    fit = true;
  }

  /** Never pulls: that would let a task send the engine to any host. */
  Image image(String reference) throws SandboxException {
    if (!REFERENCE.matcher(reference).matches()) {
      throw new SandboxException(
          "The image's name is not a valid reference.",
          "Write it as for `docker pull`, such as node:22.");
    }
    return find(reference)
        .orElseThrow(
            () ->
                new SandboxException(
                    "The image " + reference + " is not on this node.",
                    "Run `docker pull " + reference + "` there."));
  }

  /** An image with no files, which is enough for the guest. */
  String emptyImage() throws SandboxException {
    if (find(EMPTY_IMAGE).isEmpty()) {
      call("import an image", docker -> importEmptyImage());
    }
    return EMPTY_IMAGE;
  }

  /** Returns once the container and its processes are gone. */
  void remove(String container) throws SandboxException {
    for (long start = System.nanoTime();
        !call("remove a container", docker -> tryToRemove(docker, container)); ) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new SandboxException(
            "The Docker engine does not remove the container " + container + ".",
            "See the engine's log.");
      }
      LockSupport.parkNanos(50_000_000);
    }
  }

  private static boolean tryToRemove(DockerClient docker, String container) {
    try {
      docker.removeContainerCmd(container).withForce(true).withRemoveVolumes(true).exec();
      return true;
    } catch (NotFoundException e) {
      return true;
    } catch (ConflictException e) {
      return false;
    }
  }

  /** By the transport, because the client's own import encodes the archive as JSON. */
  private byte[] importEmptyImage() {
    DockerHttpClient.Request request =
        DockerHttpClient.Request.builder()
            .method(DockerHttpClient.Request.Method.POST)
            .path("/images/create?fromSrc=-&repo=" + EMPTY_IMAGE)
            .putHeader("Content-Type", "application/x-tar")
            .bodyBytes(new byte[EMPTY_TAR])
            .build();
    try (DockerHttpClient.Response response = Objects.requireNonNull(transport).execute(request)) {
      return response.getBody().readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Image> find(String reference) throws SandboxException {
    return call(
        "inspect an image",
        docker -> {
          try {
            return Optional.of(Image.of(docker.inspectImageCmd(reference).exec()));
          } catch (NotFoundException e) {
            return Optional.empty();
          }
        });
  }

  private synchronized DockerClient client() throws SandboxException {
    if (address.isEmpty()) {
      throw new SandboxException(
          "No Docker engine is named.",
          "To use one, start the server with DOCKER_HOST=unix:///var/run/docker.sock.");
    }
    if (!address.startsWith("unix:///")) {
      throw new SandboxException(
          "The Docker engine must be on this node, to mount its folders.",
          "Set DOCKER_HOST to a unix:// address.");
    }
    if (client == null) {
      DefaultDockerClientConfig config =
          new DefaultDockerClientConfig.Builder().withDockerHost(address).build();
      transport =
          new ZerodepDockerHttpClient.Builder()
              .dockerHost(config.getDockerHost())
              .responseTimeout(PATIENCE)
              .build();
      client = DockerClientImpl.getInstance(config, transport);
    }
    return client;
  }
}
