package dev.cordon.platform.snapshot;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A snapshot is missing, or is not what was written. Reading it again would not help. */
public final class DamagedSnapshot extends IOException {
  public DamagedSnapshot(String what, @Nullable Throwable cause) {
    super("the snapshot cannot be used: " + what, cause);
  }
}
