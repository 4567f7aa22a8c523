package dev.cordon.workspace.snapshot;

import dev.cordon.platform.git.Cancellation;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream that stops when its work is cancelled, however large the file. */
final class Cancellable extends FilterInputStream {
  private final Cancellation cancellation;

  Cancellable(InputStream in, Cancellation cancellation) {
    super(in);
    this.cancellation = cancellation;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    cancellation.check();
    return in.read(buffer, offset, length);
  }
}
