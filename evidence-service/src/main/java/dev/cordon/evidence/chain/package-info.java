/** The hash chain that fixes a run's events. It does no I/O. */
@NullMarked
package dev.cordon.evidence.chain;

import org.jspecify.annotations.NullMarked;
