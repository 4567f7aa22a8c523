package dev.cordon.platform.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Browsers' sessions, and the one-time links that start them. Each is a file that holds a token,
 * sealed under a secret that only the browser has. So the folder opens nothing, a session outlives
 * a restart, and it is worth no more than its token is at each request.
 */
public final class Sessions {
  public static final Duration SESSION_LIFE = Duration.ofHours(12);
  public static final Duration LINK_LIFE = Duration.ofMinutes(2);

  private static final String SESSION = "session";
  private static final String LINK = "link";

  /** The format's version, the expiry in milliseconds, and the sealed token. */
  private static final Pattern STORED = Pattern.compile("1 (\\d{1,18}) ((?:[0-9a-f]{2})++)\n");

  private final Path folder;
  private final Credentials credentials;
  private final InstantSource clock;
  private final SecureRandom random = new SecureRandom();

  public Sessions(Path folder, Credentials credentials, InstantSource clock) {
    this.folder = folder;
    this.credentials = credentials;
    this.clock = clock;
  }

  /** Starts a session and returns its secret, if the token is known. */
  public Optional<String> start(String token) throws IOException {
    return credentials.identify(token).isPresent()
        ? Optional.of(store(SESSION, token, SESSION_LIFE))
        : Optional.empty();
  }

  /** A code that starts one session for the token's holder. */
  public String link(String token) throws IOException {
    return store(LINK, token, LINK_LIFE);
  }

  /** Uses up a link's code, and returns the new session's secret. */
  public Optional<String> redeem(String code) throws IOException {
    Optional<String> token = read(LINK, code);
    return token.isPresent() && Files.deleteIfExists(file(LINK, code))
        ? start(token.get())
        : Optional.empty();
  }

  /** The token that a session stands for. It may have been revoked since. */
  public Optional<String> tokenOf(String secret) throws IOException {
    return read(SESSION, secret);
  }

  /** What a session's forms send back, to prove that they are its own. */
  public static String csrfOf(String secret) {
    return Digest.of("csrf " + secret).hex();
  }

  public void end(String secret) throws IOException {
    Files.deleteIfExists(file(SESSION, secret));
  }

  private String store(String purpose, String token, Duration life) throws IOException {
    sweep();
    byte[] bytes = new byte[32];
    random.nextBytes(bytes);
    String secret = HexFormat.of().formatHex(bytes);
    long expiry = clock.instant().plus(life).toEpochMilli();
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, secret).doFinal(token.getBytes(UTF_8));
      String line = "1 " + expiry + " " + HexFormat.of().formatHex(sealed) + "\n";
      Disk.write(file(purpose, secret), line.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has AES-GCM", e);
    }
    return secret;
  }

  private Optional<String> read(String purpose, String secret) throws IOException {
    Optional<Matcher> stored = unexpired(file(purpose, secret));
    if (stored.isEmpty()) {
      return Optional.empty();
    }
    try {
      byte[] sealed = HexFormat.of().parseHex(stored.get().group(2));
      return Optional.of(new String(cipher(Cipher.DECRYPT_MODE, secret).doFinal(sealed), UTF_8));
    } catch (GeneralSecurityException damaged) {
      return Optional.empty();
    }
  }

  private Optional<Matcher> unexpired(Path file) throws IOException {
    try {
      return Optional.of(STORED.matcher(new String(Files.readAllBytes(file), UTF_8)))
          .filter(Matcher::matches)
          .filter(
              it -> clock.instant().isBefore(Instant.ofEpochMilli(Long.parseLong(it.group(1)))));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private void sweep() throws IOException {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(Disk.privateFolder(folder), "[0-9a-f]*")) {
      for (Path file : files) {
        if (unexpired(file).isEmpty()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private Path file(String purpose, String secret) {
    return folder.resolve(Digest.of(purpose + " " + secret).hex());
  }

  /** A key seals one token, once, so the nonce can be fixed. */
  private static Cipher cipher(int mode, String secret) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(Digest.of("key " + secret).bytes(), "AES"),
        new GCMParameterSpec(128, new byte[12]));
    return cipher;
  }
}
