package dev.cordon.evidence.archive;

import java.io.IOException;

/** The bytes are not a bundle that can be read. */
public final class BadBundle extends IOException {
  public BadBundle(String problem) {
    super(problem);
  }

  public BadBundle(String problem, Throwable cause) {
    super(problem, cause);
  }
}
