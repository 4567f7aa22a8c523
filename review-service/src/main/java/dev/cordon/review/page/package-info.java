/** What each web page shows, worked out from a run. Plain Java; the markup is in src/main/jte. */
@NullMarked
package dev.cordon.review.page;

import org.jspecify.annotations.NullMarked;
