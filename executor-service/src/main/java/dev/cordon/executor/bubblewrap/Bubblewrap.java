package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.lifecycle.Enclosure;
import dev.cordon.executor.lifecycle.GuestRuntime;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sandboxes made by bubblewrap. */
public class Bubblewrap extends GuestRuntime {
  private final Path cordonHome;
  private final Map<String, String> environment;
  private @Nullable NodeView view;

  /** Shows the toolchains on this process's {@code PATH}, and nothing under Cordon's home. */
  public Bubblewrap(Path cordonHome) {
    this(cordonHome, System.getenv());
  }

  /** Takes {@code PATH}, {@code HOME} and the toolchains' variables from {@code environment}. */
  public Bubblewrap(Path cordonHome, Map<String, String> environment) {
    super(cordonHome);
    this.cordonHome = cordonHome.toAbsolutePath();
    this.environment = Map.copyOf(environment);
  }

  @Override
  public String name() {
    return "bubblewrap";
  }

  @Override
  protected Enclosure launch(SandboxSpec spec, Layout layout) throws IOException {
    if (spec.image().isPresent()) {
      throw new SandboxException(
          "The bubblewrap runtime cannot run an image.",
          "Choose the docker or gvisor runtime, or name no image.");
    }
    NodeView node = view();
    return Namespaces.start(
        Arguments.of(locate(), node, layout), layout, node.variables(), spec.limits());
  }

  @Override
  protected void destroy(StateFolder state) throws IOException {
    Namespaces.destroy(state);
  }

  private synchronized NodeView view() throws IOException {
    if (view == null) {
      view = NodeView.of(environment, cordonHome);
    }
    return view;
  }

  private Path locate() throws SandboxException {
    return Toolchains.folders(environment.getOrDefault("PATH", "")).stream()
        .map(folder -> folder.resolve("bwrap"))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new SandboxException(
                    "bubblewrap is not installed.",
                    "Install it, with `sudo apt-get install bubblewrap` or `sudo dnf install bubblewrap`."));
  }
}
