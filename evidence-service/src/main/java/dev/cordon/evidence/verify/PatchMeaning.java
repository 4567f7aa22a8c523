package dev.cordon.evidence.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cordon.platform.value.Digest;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.zip.InflaterInputStream;
import org.eclipse.jgit.util.io.BinaryHunkInputStream;

/**
 * A digest of a patch with its binary parts inflated. Two builds of zlib may deflate the same bytes
 * differently, and a bundle must verify on any machine.
 */
final class PatchMeaning {
  /** No other line starts so: those of a text hunk have a mark first. */
  private static final byte[] LITERAL = "literal ".getBytes(US_ASCII);

  private PatchMeaning() {}

  static Digest of(InputStream patch) throws IOException {
    MessageDigest hash = Digest.newHash();
    try (InputStream in = new BufferedInputStream(patch)) {
      int column = 0;
      boolean isLiteral = true;
      for (int next = in.read(); next >= 0; next = in.read()) {
        hash.update((byte) next);
        if (column < LITERAL.length) {
          isLiteral &= next == LITERAL[column++];
        }
        if (next == '\n') {
          if (isLiteral) {
            hash.update(inflated(in).bytes());
          }
          column = 0;
          isLiteral = true;
        }
      }
    }
    return Digest.finish(hash);
  }

  /** Reads a binary hunk up to the empty line that ends it. */
  private static Digest inflated(InputStream in) throws IOException {
    InputStream hunk = new Hunk(in);
    Digest content = Contents.digestOf(new InflaterInputStream(new BinaryHunkInputStream(hunk)));
    hunk.transferTo(OutputStream.nullOutputStream());
    return content;
  }

  /** The lines before the next empty one. Closing it leaves the stream beneath open. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // Its reader takes one byte at a time.
  private static final class Hunk extends InputStream {
    private final InputStream in;
    private int last = '\n';

    Hunk(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      if (last >= 0) {
        int next = in.read();
        last = last == '\n' && next == '\n' ? -1 : next;
      }
      return last;
    }
  }
}
