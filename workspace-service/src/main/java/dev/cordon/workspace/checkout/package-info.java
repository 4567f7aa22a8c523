/**
 * Writes a commit's files, and a {@code .git} for the agent's own use, into a new folder. Plain
 * Java; it touches that folder only before any sandbox can.
 */
@NullMarked
package dev.cordon.workspace.checkout;

import org.jspecify.annotations.NullMarked;
