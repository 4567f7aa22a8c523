package dev.cordon.executor.docker;

import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.Mount;
import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.lifecycle.Enclosure;
import dev.cordon.executor.lifecycle.GuestRuntime;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sandboxes made by the Docker engine that {@code DOCKER_HOST} names. There is no default: an
 * engine's socket is as good as root, so it is used only when the node's owner says so.
 */
public final class Docker extends GuestRuntime {
  static final String CONTAINER_NOTE = "container";

  private final Engine engine;
  private final boolean gvisor;

  private Docker(Path cordonHome, Map<String, String> environment, boolean gvisor) {
    super(cordonHome);
    engine = new Engine(environment.getOrDefault("DOCKER_HOST", ""));
    this.gvisor = gvisor;
  }

  /** Ordinary containers, from the engine that {@code DOCKER_HOST} in the environment names. */
  public static Docker plain(Path cordonHome, Map<String, String> environment) {
    return new Docker(cordonHome, environment, false);
  }

  /** Containers under gVisor, which the engine must know as the runtime {@code runsc}. */
  public static Docker gvisor(Path cordonHome, Map<String, String> environment) {
    return new Docker(cordonHome, environment, true);
  }

  @Override
  public String name() {
    return gvisor ? "gvisor" : "docker";
  }

  @Override
  protected Optional<String> trialImage() throws IOException {
    return Optional.of(engine.emptyImage());
  }

  @Override
  protected Enclosure launch(SandboxSpec spec, Layout layout) throws IOException {
    String reference =
        spec.image()
            .orElseThrow(
                () ->
                    new SandboxException(
                        "The " + name() + " runtime needs an image.",
                        "Name one in the policy, as sandbox.image."));
    Image image = engine.image(reference);
    engine.checkFitness(gvisor);
    ContainerPlan plan = new ContainerPlan(spec, layout, image, gvisor);
    List<Mount> covers = plan.covers();
    layout.state().note(CONTAINER_NOTE, layout.state().uniqueName());
    String id =
        engine.call(
            "create a container",
            docker -> plan.describe(docker.createContainerCmd(image.id()), covers).exec().getId());
    engine.call("start a container", docker -> docker.startContainerCmd(id).exec());
    return new Container(engine, id, plan);
  }

  @Override
  protected void destroy(StateFolder state) throws IOException {
    Optional<String> container = state.noted(CONTAINER_NOTE);
    if (container.isPresent()) {
      engine.remove(container.get());
    }
  }
}
