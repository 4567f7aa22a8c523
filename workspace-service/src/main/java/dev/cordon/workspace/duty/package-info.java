/**
 * What a node owes its runs: a checkout, a capture in each round, and removal. Plain Java; it reads
 * runs' states and proposes events.
 */
@NullMarked
package dev.cordon.workspace.duty;

import org.jspecify.annotations.NullMarked;
