/**
 * Reads a closed run's bundle, with no server. It checks only that the bundle can be read: whether
 * it is genuine is for the evidence service's verifier to say.
 */
@NullMarked
package dev.cordon.evidence.archive;

import org.jspecify.annotations.NullMarked;
