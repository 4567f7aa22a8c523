package dev.cordon.gateway.preview;

import dev.cordon.gateway.link.Dial;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A request that has shown the secret of a preview that serves.
 *
 * @param tunnel the node's route to the preview's port
 * @param goesOn whether the preview still serves
 * @param devTools present when the port is the browser's
 */
record Visit(Dial tunnel, Crossing crossing, BooleanSupplier goesOn, Optional<DevTools> devTools) {}
