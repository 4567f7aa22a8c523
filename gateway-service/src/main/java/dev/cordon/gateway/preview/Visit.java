package dev.cordon.gateway.preview;

import java.net.URI;
import java.util.function.BooleanSupplier;

/**
 * A request that has shown the secret of a preview that serves.
 *
 * @param tunnel the node's route to the preview's port
 * @param goesOn whether the preview still serves
 */
record Visit(URI tunnel, Crossing crossing, BooleanSupplier goesOn) {}
