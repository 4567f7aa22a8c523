package dev.cordon.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * The server and token that {@code cordon login} stored.
 *
 * @param url none for the local server, whose port may change
 */
public record Login(Optional<String> url, String token) {
  private static final int VERSION = 1;
  private static final String FILE = "login.json";

  public static Optional<Login> of(Home home) {
    return home.read(FILE).map(bytes -> read(bytes, home));
  }

  /** Forgets the login, and says whether there was one. */
  public static boolean remove(Home home) throws IOException {
    return Files.deleteIfExists(home.folder().resolve(FILE));
  }

  public void store(Home home) throws IOException {
    Json stored =
        Json.object().with("version", VERSION).with("url", url.orElse(null)).with("token", token);
    Disk.write(Disk.privateFolder(home.folder()).resolve(FILE), stored.toString().getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return url.orElse("the local server");
  }

  private static Login read(byte[] bytes, Home home) {
    Json stored;
    try {
      stored = Json.parse(bytes);
    } catch (Problem notJson) {
      stored = Json.NULL;
    }
    if (stored.number("version") != VERSION || !stored.has("token")) {
      throw Problem.badInput(
          "bad_login", home.folder().resolve(FILE) + " cannot be read; log in again, or log out");
    }
    return new Login(
        stored.has("url") ? Optional.of(stored.text("url")) : Optional.empty(),
        stored.text("token"));
  }
}
