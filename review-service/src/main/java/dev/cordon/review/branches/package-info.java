/** Finds and deletes the branches that Cordon delivered and that are no longer needed. */
@NullMarked
package dev.cordon.review.branches;

import org.jspecify.annotations.NullMarked;
