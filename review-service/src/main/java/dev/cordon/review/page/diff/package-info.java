/**
 * Reads a patch a part at a time, for showing. The patch is the one whose digest an approval names.
 */
@NullMarked
package dev.cordon.review.page.diff;

import org.jspecify.annotations.NullMarked;
