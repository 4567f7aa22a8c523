package dev.cordon.system.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests that never stop their server one {@link Server} in each test process. Its log is kept
 * in {@code target/shared-server-PID.log}.
 */
public final class SharedServer implements ParameterResolver {
  /** The server's variable that no command may see. */
  public static final String CANARY = "SERVER_ONLY_VARIABLE";

  private static final Lasting<Held> HELD = new Lasting<>(SharedServer::start);

  private record Held(Server server, Path folder) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      server.stop();
      Files.copy(
          server.home().resolve("logs/server.log"),
          Path.of("target/shared-server-" + ProcessHandle.current().pid() + ".log"),
          StandardCopyOption.REPLACE_EXISTING);
      Programs.run(folder.getParent(), "rm", "-rf", folder.toString());
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Server.class;
  }

  @Override
  public Server resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return HELD.get().server();
  }

  private static Held start() {
    try {
      Path folder = Files.createTempDirectory("cordon-test");
      return new Held(new Server(folder.resolve("the home"), Map.of(CANARY, "set")), folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
