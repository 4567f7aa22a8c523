/**
 * The log's rules, written once. Listeners only fold, and store state with its offset. A write is a
 * proposal, which counts once it is read back and the fold accepts it. Effects are not here: they
 * come from state, in {@code duty}.
 */
@NullMarked
package dev.cordon.platform.log;

import org.jspecify.annotations.NullMarked;
