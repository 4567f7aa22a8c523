/** Writes anyone's text into a page so that it stays text and hides nothing. */
@NullMarked
package dev.cordon.review.page.text;

import org.jspecify.annotations.NullMarked;
