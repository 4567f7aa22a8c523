package dev.cordon.platform.config;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file that holds a secret. It is read at each use. No error repeats what is in it, nor its name,
 * since people paste the secret itself there.
 *
 * @param line where config.yaml names it, under {@code key}
 */
public record SecretFile(Path path, int line, String key) {
  /**
   * The text, in any of the encodings that editors save, without the space around it.
   *
   * @throws InputError if it is missing or empty
   */
  public String text() {
    try {
      String text = Document.decode(path.toString(), Files.readAllBytes(path)).strip();
      if (text.isEmpty()) {
        throw error("is empty");
      }
      return text;
    } catch (IOException e) {
      throw error("cannot be read; give a path, whole or from $CORDON_HOME");
    }
  }

  /** Text that can go in a header. */
  public String token() {
    String token = text();
    if (!token.matches("[!-~]+")) {
      throw error("must hold one token and nothing else");
    }
    return token;
  }

  public InputError error(String problem) {
    return new InputError(ConfigFile.NAME, line, "the file of " + key + " " + problem);
  }
}
