/** The few words and the colour by which the pages name a run, an action or a state. */
@NullMarked
package dev.cordon.review.page.status;

import org.jspecify.annotations.NullMarked;
