/**
 * The signed, chained index of closed runs and of what became of them. It writes the index and the
 * closed runs' summaries, and reads the follow-ups.
 */
@NullMarked
package dev.cordon.evidence.index;

import org.jspecify.annotations.NullMarked;
