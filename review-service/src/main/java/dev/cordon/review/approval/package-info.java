/** Asks people, takes their answers from any door, and tells them what became of each question. */
@NullMarked
package dev.cordon.review.approval;

import org.jspecify.annotations.NullMarked;
