/** The pages that are about many runs. */
@NullMarked
package dev.cordon.review.page.list;

import org.jspecify.annotations.NullMarked;
