package dev.cordon.workspace.snapshot;

import java.io.IOException;

/** A folder holds more than a snapshot may. */
public final class TooLarge extends IOException {
  TooLarge(String what) {
    super("the workspace holds " + what);
  }
}
