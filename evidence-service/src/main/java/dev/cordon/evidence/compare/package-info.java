/** Compares agents by what their runs' events show. Plain Java. */
@NullMarked
package dev.cordon.evidence.compare;

import org.jspecify.annotations.NullMarked;
