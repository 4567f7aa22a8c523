/**
 * A run's folder from start to end: prepared, captured, removed. Plain Java; it may touch the
 * node's disk, the blob store and the repositories that a task names.
 */
@NullMarked
package dev.cordon.workspace.runs;

import org.jspecify.annotations.NullMarked;
