/** The page of one run: its heading, and what each of its tabs shows. */
@NullMarked
package dev.cordon.review.page.run;

import org.jspecify.annotations.NullMarked;
