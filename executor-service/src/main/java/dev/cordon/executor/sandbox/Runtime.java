package dev.cordon.executor.sandbox;

import java.io.IOException;
import java.nio.file.Path;

/** A way to make sandboxes. Safe for many threads. */
@SuppressWarnings("JavaLangClash") // The product has one word for this, in policies and docs too.
public interface Runtime {
  /** The name that a policy uses for it. */
  String name();

  /** Tries the runtime on this node, with a real sandbox. */
  Probe probe();

  /** Starts a sandbox, and returns once it takes commands. A failure leaves nothing running. */
  Sandbox start(SandboxSpec spec) throws SandboxException;

  /**
   * Ends and removes whatever a process that crashed left for this state folder. Afterwards it is
   * as if the sandbox had been closed: the home is kept, and the server's user can remove both the
   * folder and the workspace. Does nothing when nothing is left, or when it is another runtime's.
   */
  void removeLeftovers(Path state) throws IOException;
}
