package dev.cordon.platform.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The secrets that open this server: the admin's token, and the gateway's secret for its nodes. */
public final class Credentials {
  private final String adminToken;
  private final String nodeSecret;

  /** Reads {@code token} and {@code node-secret} in a folder, and makes each if it is missing. */
  public Credentials(Path home) throws IOException {
    adminToken = readOrMake(home.resolve("token"));
    nodeSecret = readOrMake(home.resolve("node-secret"));
  }

  public Optional<Caller> identify(String token) {
    return same(token, adminToken) ? Optional.of(Caller.ADMIN) : Optional.empty();
  }

  public boolean isGateway(String token) {
    return same(token, nodeSecret);
  }

  /** What the gateway presents to a node. */
  public String nodeSecret() {
    return nodeSecret;
  }

  private static boolean same(String offered, String secret) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  private static String readOrMake(Path file) throws IOException {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    Disk.create(file, ("cordon_" + HexFormat.of().formatHex(random) + "\n").getBytes(UTF_8));
    String secret = Files.readString(file).strip();
    if (secret.length() < 16) {
      throw new IOException(file + " holds no usable secret; delete it to get a new one");
    }
    return secret;
  }
}
