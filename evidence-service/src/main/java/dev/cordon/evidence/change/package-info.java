/**
 * Derives the patch that people and policy see from a change's pack alone. Plain Java; it may touch
 * the blob store and its scratch folder.
 */
@NullMarked
package dev.cordon.evidence.change;

import org.jspecify.annotations.NullMarked;
