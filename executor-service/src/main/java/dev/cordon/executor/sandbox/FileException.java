package dev.cordon.executor.sandbox;

import dev.cordon.platform.value.SandboxPath;
import java.io.IOException;

/** The sandbox refused to read or write a file. */
public final class FileException extends IOException {
  /** Why it refused. */
  public enum Reason {
    NOT_FOUND,
    READ_ONLY,
    IS_FOLDER,
    /** The file's mode forbids it. */
    DENIED,
    /** A pipe, socket or device. */
    NOT_REGULAR,
    NO_SPACE,
    OTHER
  }

  private final Reason reason;

  public FileException(Reason reason, SandboxPath path, String detail) {
    super(path + ": " + detail);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
