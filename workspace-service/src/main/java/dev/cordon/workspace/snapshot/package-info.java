/**
 * Turns a run's folder into a snapshot and back. Nothing in the folder is trusted: no link is
 * followed in either direction.
 */
@NullMarked
package dev.cordon.workspace.snapshot;

import org.jspecify.annotations.NullMarked;
