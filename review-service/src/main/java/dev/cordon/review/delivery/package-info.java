/** Lets an approved change out, and nothing else. */
@NullMarked
package dev.cordon.review.delivery;

import org.jspecify.annotations.NullMarked;
