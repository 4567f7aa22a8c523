package dev.cordon.executor.egress;

import dev.cordon.platform.value.RunFailure;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Fails a run whose node's own settings are wrong, since trying again would not mend them. */
public final class BadConfig {
  private BadConfig() {}

  public static RunFailure failure(Exception cause) {
    String more =
        cause instanceof NoSuchFileException
            ? " does not exist"
            : cause instanceof AccessDeniedException ? " cannot be read" : "";
    return new RunFailure(
        "bad_config", "the node's settings cannot be used: " + cause.getMessage() + more, cause);
  }
}
