/**
 * Keeps the files that a policy names as evidence. Plain Java; it reads a checkout, never through a
 * link, and writes to the blob store.
 */
@NullMarked
package dev.cordon.workspace.artifact;

import org.jspecify.annotations.NullMarked;
