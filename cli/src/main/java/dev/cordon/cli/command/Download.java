package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves an answer of the server's in a file. */
final class Download {
  private Download() {}

  /** Writes into an existing file, which keeps its permissions, and returns the size. */
  static long to(Path file, Api api, String path) throws IOException {
    try (InputStream body = api.open(path);
        OutputStream out = Files.newOutputStream(file)) {
      return body.transferTo(out);
    }
  }
}
