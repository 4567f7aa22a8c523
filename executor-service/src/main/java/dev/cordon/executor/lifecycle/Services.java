package dev.cordon.executor.lifecycle;

import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.platform.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The images that run beside one sandbox. Each has a sandbox of its own, and one port of it is
 * relayed, which works the same whether or not the two share a kernel.
 */
final class Services implements Closeable {
  private static final Duration PORT_PATIENCE = Duration.ofMillis(500);

  private final GuestRuntime runtime;
  private final SandboxSpec owner;
  private final StateFolder state;
  private final List<Sandbox> sandboxes = new ArrayList<>();
  private int started;
  private boolean closed;

  Services(GuestRuntime runtime, SandboxSpec owner, StateFolder state) {
    this.runtime = runtime;
    this.owner = owner;
    this.state = state;
  }

  synchronized Command start(
      Sandbox client, String image, int port, Map<String, String> env, CommandListener listener)
      throws IOException {
    if (closed) {
      throw new IOException("the sandbox is closed");
    }
    if (port < 1024 || port > 65535) {
      throw new IOException(
          "a service's port must be from 1024 to 65535, since it does not run as root");
    }
    Path folder = state.service(++started).root();
    Path noWorkspace = Layout.publicFolder(Disk.privateFolder(folder).resolve("workspace"));
    LiveSandbox sandbox =
        runtime.open(
            SandboxSpec.builder(owner.name(), folder, noWorkspace)
                .writable(List.of())
                .limits(owner.limits())
                .image(image)
                .build());
    sandboxes.add(sandbox);
    Command program = sandbox.startEntryPoint(env, listener);
    Threads.WORKERS.execute(() -> serve(client, sandbox, program, port));
    return program;
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    for (Sandbox sandbox : sandboxes) {
      sandbox.close();
    }
  }

  /** The client's port opens only after the service's, so that waiting for it means something. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callbacks cannot fail.
  private static void serve(Sandbox client, Sandbox service, Command program, int port) {
    CompletableFuture<Outcome> finished = program.finished();
    Teardown teardown = new Teardown();
    teardown.add(service::close);
    try {
      while (!finished.isDone()) {
        if (service.awaitPort(port, PORT_PATIENCE)) {
          teardown.add(client.listen(port, connection -> Relay.between(connection, service, port)));
          break;
        }
      }
    } catch (IOException e) {
      program.kill(); // Nobody could reach it.
    }
    finished.thenRunAsync(
        () -> {
          try {
            teardown.close();
          } catch (IOException expected) {
            // Closing the owner tries again, and reports it.
          }
        },
        Threads.WORKERS);
  }
}
