/**
 * Delivers an approved tree as a branch. Plain Java; it may touch the blob store, its own folder,
 * and the repository that the task names.
 */
@NullMarked
package dev.cordon.review.push;

import org.jspecify.annotations.NullMarked;
