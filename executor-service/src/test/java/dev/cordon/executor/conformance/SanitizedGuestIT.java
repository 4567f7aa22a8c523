package dev.cordon.executor.conformance;

import dev.cordon.executor.bubblewrap.Bubblewrap;
import dev.cordon.executor.layout.GuestProgram;
import dev.cordon.executor.sandbox.Runtime;
import java.nio.file.Path;

/** The whole suite with the guest under AddressSanitizer, where a fault ends the sandbox. */
class SanitizedGuestIT extends Conformance
    implements GateCases, KeyCases, ProcessorCases, SeparationCases {
  @Override
  Runtime runtime(Path cordonHome) {
    return new Bubblewrap(cordonHome) {
      @Override
      protected synchronized GuestProgram program() {
        return new GuestProgram(Programs.sanitizedGuest());
      }
    };
  }
}
