/**
 * Writes for forges, trackers and chats, so that others' text stays text there. It touches nothing.
 */
@NullMarked
package dev.cordon.review.markup;

import org.jspecify.annotations.NullMarked;
