package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Saves an answer of the server's in a file. */
final class Download {
  private Download() {}

  /** Saves an answer whole or not at all, tells the user, and gives the same as JSON. */
  static Json save(Path file, Session session, String path) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw Problem.badInput("bad_file", file + " is not a file; name one to write");
    }
    long size;
    try {
      // A download that breaks off must not pass for evidence, nor replace any.
      Path draft = Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".cordon", null);
      try {
        size = to(draft, session.api(), path);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw Problem.file("cannot write " + file, e);
    }
    session.screen().line("Wrote " + file + ", " + Words.count(size, "byte") + ".");
    return Json.object().with("file", file.toString()).with("size", size);
  }

  /** Writes into an existing file, which keeps its permissions, and returns the size. */
  static long to(Path file, Api api, String path) throws IOException {
    try (InputStream body = api.open(path);
        OutputStream out = Files.newOutputStream(file)) {
      return body.transferTo(out);
    }
  }
}
