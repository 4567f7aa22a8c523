package dev.cordon.executor.lifecycle;

import dev.cordon.executor.limits.Confinement;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Problem;
import dev.cordon.executor.sandbox.Protection;
import dev.cordon.schemas.run.SandboxPath;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What a runtime has put around a guest. */
public interface Enclosure {
  /** The variables that the node or the image gives commands. */
  Map<String, String> variables();

  /** What the image would run; no words where there is no image. */
  default EntryPoint entryPoint() {
    return new EntryPoint(List.of(), SandboxPath.PROJECT);
  }

  /** The protections that it gives, and by what means. */
  Map<Protection, String> enforced();

  List<String> warnings();

  boolean isAlive();

  /**
   * Called once the guest has connected, before any command runs. Returns what holds the limits.
   */
  Confinement confine(Limits limits) throws IOException;

  /** What the runtime or the guest said as it died; may be empty. */
  String lastWords();

  /** Why the guest did not start, and what to do about that. */
  Problem diagnose();
}
