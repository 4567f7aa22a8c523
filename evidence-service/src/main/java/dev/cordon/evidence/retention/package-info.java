/**
 * Lets go of evidence that is past its time: bundles by their policies, and the logs below the
 * audit window. Each step is in the index before it is taken.
 */
@NullMarked
package dev.cordon.evidence.retention;

import org.jspecify.annotations.NullMarked;
