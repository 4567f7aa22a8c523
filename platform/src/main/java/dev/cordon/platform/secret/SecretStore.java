package dev.cordon.platform.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.document.Sizes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of values that only its owner can read. */
public record SecretStore(Path folder) {
  public static final int MAX_BYTES = 32 * 1024;

  /** A shorter value is found by chance in ordinary text, so it cannot be masked. */
  private static final int MIN_CHARS = 6;

  /** The secrets of the node whose state is in {@code home}. */
  public static SecretStore ofNode(Path home) {
    return new SecretStore(home.resolve("secrets").resolve("v1"));
  }

  /** A value from a person or a program, less its last line break. */
  public static String valueOf(byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException("a secret has at most " + Sizes.format(MAX_BYTES));
    }
    String value;
    try {
      value =
          UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("\r?\n\\z", "");
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("a secret is UTF-8 text; encode other bytes as base64", e);
    }
    if (!canHold(value)) {
      throw new IllegalArgumentException(
          "a secret has no NUL and at least "
              + MIN_CHARS
              + " characters, or it could not be masked");
    }
    return value;
  }

  /** Whether a value could be stored and masked. */
  public static boolean canHold(String value) {
    return value.getBytes(UTF_8).length <= MAX_BYTES
        && value.indexOf('\0') < 0
        && value.replaceAll("\\s", "").length() >= MIN_CHARS;
  }

  public void put(String name, String value) throws IOException {
    Disk.privateFolder(folder);
    Disk.write(file(name), value.getBytes(UTF_8));
  }

  public Optional<String> find(String name) throws IOException {
    try {
      return Optional.of(Files.readString(file(name)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Says whether there was one. */
  public boolean remove(String name) throws IOException {
    return Files.deleteIfExists(file(name));
  }

  public List<String> names() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(SecretNames::isValid)
          .sorted()
          .toList();
    }
  }

  private Path file(String name) {
    if (!SecretNames.isValid(name)) {
      throw new IllegalArgumentException(SecretNames.RULE);
    }
    return folder.resolve(name);
  }
}
