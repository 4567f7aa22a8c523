package dev.cordon.executor.conformance;

import dev.cordon.executor.bubblewrap.Bubblewrap;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.sandbox.SandboxSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Starts a sandbox with a stubborn process in it, says so, and waits to be killed. */
final class DoomedServer {
  private DoomedServer() {}

  public static void main(String[] words) throws IOException {
    Path home = Path.of(words[0]);
    Sandbox sandbox =
        new Bubblewrap(home)
            .start(
                SandboxSpec.builder("doomed", home.resolve("state"), home.resolve("workspace"))
                    .limits(Limits.NONE.withProcesses(32))
                    .build());
    CommandSpec spec =
        CommandSpec.builder(
                "echo kept >~/kept; trap '' HUP TERM; setsid sleep 600 &", Duration.ofMinutes(1))
            .build();
    sandbox.start(spec, (stream, bytes) -> {}).outcome().join();
    System.out.println("up");
    System.in.readAllBytes();
  }
}
