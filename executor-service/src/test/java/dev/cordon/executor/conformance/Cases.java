package dev.cordon.executor.conformance;

import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.schemas.run.SandboxPath;
import java.util.List;
import java.util.stream.Stream;

/** A part of the conformance suite. */
interface Cases {
  Outcome SUCCESS = new Outcome.Exited(0);

  Site site();

  static List<SandboxPath> paths(String... written) {
    return Stream.of(written).map(SandboxPath::of).toList();
  }
}
