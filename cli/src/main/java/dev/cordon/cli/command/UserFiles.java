package dev.cordon.cli.command;

import dev.cordon.cli.client.Problem;
import dev.cordon.platform.document.Document;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that a user names. */
final class UserFiles {
  private UserFiles() {}

  /** A file's bytes, but no more than it takes to see that a document is too large. */
  static byte[] document(String name) {
    try (InputStream in = name.equals("-") ? System.in : Files.newInputStream(Path.of(name))) {
      return in.readNBytes(Document.MAX_BYTES + 1);
    } catch (IOException e) {
      throw Problem.file("cannot read " + name, e);
    }
  }

  /** A file of any size. */
  static InputStream open(String name) {
    if (Files.isDirectory(Path.of(name))) {
      throw Problem.badInput("bad_file", name + " is a folder; name a file");
    }
    try {
      return name.equals("-") ? System.in : Files.newInputStream(Path.of(name));
    } catch (IOException e) {
      throw Problem.file("cannot read " + name, e);
    }
  }

  /**
   * Whether a word names a stored policy and not a file. Its form alone decides, so that a file
   * called {@code strict} in someone's repository cannot stand in for that policy.
   */
  static boolean isStoredName(String word) {
    return RunId.isValid(word);
  }

  /** A policy file's text, once it has been read here, where an error can name file and line. */
  static String policyText(String name) {
    byte[] bytes = document(name);
    PolicyReader.read(name, bytes);
    return Document.decode(name, bytes);
  }
}
