package dev.cordon.executor.lifecycle;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Rendezvous;
import dev.cordon.executor.layout.GuestProgram;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxException;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A runtime whose sandboxes are an {@link Enclosure} with the guest as its first process. */
public abstract class GuestRuntime implements Runtime {
  private static final Duration TIME_TO_START = Duration.ofSeconds(60);

  private static final String OWNER = "sandbox";

  private final Path folder;
  private @Nullable GuestProgram program;

  /** Keeps the guest program in {@code guest} under Cordon's home. */
  protected GuestRuntime(Path cordonHome) {
    folder = cordonHome.toAbsolutePath().resolve("guest");
  }

  /** Starts the guest, having first noted in the state folder what {@link #destroy} needs. */
  protected abstract Enclosure launch(SandboxSpec spec, Layout layout) throws IOException;

  /** Ends and removes all that {@link #launch} made, in any process, and waits until it is gone. */
  protected abstract void destroy(StateFolder state) throws IOException;

  /** An image for a trial sandbox, if the runtime needs one. It may be empty of files. */
  protected Optional<String> trialImage() throws IOException {
    return Optional.empty();
  }

  /** The program that runs as the guest. */
  protected synchronized GuestProgram program() throws IOException {
    if (program == null || !Files.exists(program.file())) {
      program = GuestProgram.install(folder);
    }
    return program;
  }

  @Override
  public final Probe probe() {
    return Trial.of(this, folder);
  }

  @Override
  public final Sandbox start(SandboxSpec spec) throws SandboxException {
    return open(spec);
  }

  final LiveSandbox open(SandboxSpec spec) throws SandboxException {
    Teardown teardown = new Teardown();
    try {
      removeLeftovers(spec.state());
      StateFolder state = new StateFolder(spec.state());
      String token = UUID.randomUUID().toString();
      teardown.add(() -> removeUnlessReplaced(state, token));
      Layout layout = Layout.prepare(spec, name(), program());
      teardown.addLast(layout::giveBackAccount);
      state.note(OWNER, token);
      return enter(spec, layout, teardown);
    } catch (IOException | RuntimeException e) {
      SandboxException failure =
          e instanceof SandboxException named
              ? named
              : new SandboxException(
                  new Problem(
                      "The sandbox could not start: " + e + ".",
                      "Run `cordon doctor` on the node."),
                  e);
      try {
        teardown.close();
      } catch (IOException also) {
        failure.addSuppressed(also);
      }
      throw failure;
    }
  }

  @Override
  public final void removeLeftovers(Path state) throws IOException {
    StateFolder left = new StateFolder(state);
    if (Files.exists(left.live()) && left.noted(Layout.RUNTIME).orElse(name()).equals(name())) {
      for (StateFolder service : left.services()) {
        removeLeftovers(service.root());
      }
      destroy(left);
      Layout.clear(left, program());
    }
  }

  /** A sandbox that died may be closed only after its successor has started. */
  private void removeUnlessReplaced(StateFolder state, String token) throws IOException {
    if (state.noted(OWNER).orElse(token).equals(token)) {
      removeLeftovers(state.root());
    }
  }

  private LiveSandbox enter(SandboxSpec spec, Layout layout, Teardown teardown) throws IOException {
    Enclosure enclosure;
    Channel channel;
    try (Rendezvous rendezvous = new Rendezvous(layout.state().socket())) {
      enclosure = launch(spec, layout);
      channel =
          rendezvous
              .accept(TIME_TO_START, enclosure::isAlive)
              .orElseThrow(() -> new SandboxException(enclosure.diagnose(), null));
    }
    teardown.add(() -> channel.close("it was closed"));
    Services services = new Services(this, spec, layout.state());
    teardown.add(services);

    try {
      return LiveSandbox.open(spec, layout, enclosure, channel, teardown, services);
    } catch (IOException e) {
      throw enclosure.isAlive() ? e : new SandboxException(enclosure.diagnose(), e);
    }
  }
}
