package dev.cordon.executor.sandbox;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A sandbox could not start, or is gone. */
public final class SandboxException extends IOException {
  private final transient Problem problem;

  public SandboxException(String why, String fix) {
    this(new Problem(why, fix), null);
  }

  public SandboxException(Problem problem, @Nullable Throwable cause) {
    super(problem.toString(), cause);
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
