package dev.cordon.executor.sandbox;

import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;

/** The sandbox refused to do something with a file. */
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
    NOT_FOLDER,
    EXISTS,
    /** More than one listing or watch can hold. */
    TOO_MANY,
    /** A move or a removal stopped after it had changed something. */
    PARTLY_DONE,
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
