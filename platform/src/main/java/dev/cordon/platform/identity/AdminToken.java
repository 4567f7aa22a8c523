package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Where the first admin's token comes from. There is no default, and no error repeats it. */
public final class AdminToken {
  private static final String ADVICE =
      "give every service but the nodes the same one, such as the output of: openssl rand -hex 32";

  private AdminToken() {}

  /** The {@code admin-token} setting, unless it is missing or weak. */
  public static String checked(Optional<String> setting) {
    String token =
        setting
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .orElseThrow(
                () -> new IllegalArgumentException("cordon.admin-token is not set; " + ADVICE));
    if (Secrets.isWeak(token)) {
      throw new IllegalArgumentException(
          "cordon.admin-token is too weak: it takes 32 or more random characters; " + ADVICE);
    }
    return token;
  }

  /**
   * The token in a file, which gets the setting if there is one, or a new token if it is missing.
   */
  public static String keptIn(Path file, Optional<String> setting) throws IOException {
    if (setting.isPresent()) {
      Disk.write(file, (checked(setting) + "\n").getBytes(UTF_8));
    }
    return Secrets.keptIn(file);
  }
}
