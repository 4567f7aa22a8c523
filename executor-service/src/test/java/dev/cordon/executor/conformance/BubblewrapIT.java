package dev.cordon.executor.conformance;

import dev.cordon.executor.bubblewrap.Bubblewrap;
import dev.cordon.executor.sandbox.Runtime;
import java.nio.file.Path;

class BubblewrapIT extends Conformance
    implements GateCases, KeyCases, ProcessorCases, SeparationCases, NodeCases {
  @Override
  Runtime runtime(Path cordonHome) {
    return new Bubblewrap(cordonHome);
  }
}
