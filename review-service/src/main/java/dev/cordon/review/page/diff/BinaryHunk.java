package dev.cordon.review.page.diff;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import org.eclipse.jgit.util.io.BinaryHunkInputStream;

/** Decodes one side of a binary file. The patch gives both whole, the new one first. */
final class BinaryHunk {
  private static final String START = "literal ";

  private BinaryHunk() {}

  static Optional<byte[]> read(PatchLines lines, boolean after) throws IOException {
    boolean passed = after;
    while (!passed && lines.next()) {
      passed = lines.first() == '\n';
    }
    if (!lines.next() || !lines.text().startsWith(START)) {
      return Optional.empty();
    }
    long size = Long.parseLong(lines.text().substring(START.length()));
    if (size > Images.MAX_BYTES) {
      return Optional.empty();
    }
    ByteArrayOutputStream coded = new ByteArrayOutputStream();
    while (lines.next() && lines.first() != '\n') {
      coded.writeBytes((lines.text() + "\n").getBytes(US_ASCII));
    }
    try (InputStream in =
        new InflaterInputStream(
            new BinaryHunkInputStream(new ByteArrayInputStream(coded.toByteArray())))) {
      return Optional.of(in.readNBytes((int) size));
    }
  }
}
