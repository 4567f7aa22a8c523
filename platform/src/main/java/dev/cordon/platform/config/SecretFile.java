package dev.cordon.platform.config;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that holds a secret. It is read at each use, and no error repeats what is in it. */
public record SecretFile(Path path) {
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
      throw error("cannot be read");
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
    return new InputError(path.toString(), 1, "config.yaml names this file, which " + problem);
  }
}
