/** A run's commands and milestones in order. */
@NullMarked
package dev.cordon.review.page.timeline;

import org.jspecify.annotations.NullMarked;
