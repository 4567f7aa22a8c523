package dev.cordon.system.workspace;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.apache.sshd.server.config.keys.AuthorizedKeysAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;

/** Serves native git over SSH on loopback, to the holder of the key in {@code id}. */
final class SshForge implements AutoCloseable {
  private final SshServer server = SshServer.setUpDefaultServer();
  private final Path root;

  /** Writes {@code id} and {@code known_hosts}. Any other command prints {@code lfs.json}. */
  SshForge(Path root, String keyType) throws IOException {
    this.root = root;
    Shell.sh(root, "ssh-keygen -q -N '' -f id -t " + keyType);
    SimpleGeneratorHostKeyProvider hostKey = new SimpleGeneratorHostKeyProvider();
    server.setHost("127.0.0.1");
    server.setKeyPairProvider(hostKey);
    server.setPublickeyAuthenticator(new AuthorizedKeysAuthenticator(root.resolve("id.pub")));
    server.setCommandFactory(
        (channel, command) -> {
          String script =
              command.startsWith("git-lfs-authenticate ")
                  ? "cat " + root.resolve("lfs.json")
                  : command;
          return new RawCommand(script);
        });
    server.start();
    String known = PublicKeyEntry.toString(hostKey.loadKeys(null).get(0).getPublic());
    Files.writeString(
        root.resolve("known_hosts"), "[127.0.0.1]:" + server.getPort() + " " + known + "\n");
  }

  String url(String repository) {
    return "ssh://git@127.0.0.1:" + server.getPort() + root + "/" + repository;
  }

  @Override
  public void close() throws IOException {
    server.stop(true);
  }

  /** The server's own process command treats its streams as a terminal's. */
  private static final class RawCommand extends AbstractCommandSupport {
    RawCommand(String script) {
      super(script, null);
    }

    @Override
    public void run() {
      try {
        ProcessBuilder shell =
            new ProcessBuilder("sh", "-c", getCommand())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        Shell.isolate(shell.environment());
        Process process = shell.start();
        new Thread(() -> relay(getInputStream(), process.getOutputStream())).start();
        relay(process.getInputStream(), getOutputStream());
        onExit(process.waitFor());
      } catch (IOException | InterruptedException e) {
        onExit(1, e.toString());
      }
    }

    private void relay(InputStream from, OutputStream to) {
      byte[] buffer = new byte[8192];
      try (to) {
        for (int read = from.read(buffer); read >= 0; read = from.read(buffer)) {
          to.write(buffer, 0, read);
          to.flush();
        }
      } catch (IOException e) {
        log.debug("The other side has hung up", e);
      }
    }
  }
}
