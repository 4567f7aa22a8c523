/**
 * Makes tasks of trackers' webhooks, and posts back what became of them. A tracker's text is only
 * ever a prompt.
 */
@NullMarked
package dev.cordon.review.tracker;

import org.jspecify.annotations.NullMarked;
