/** Watches delivered pull requests, and reports who merged or closed each. */
@NullMarked
package dev.cordon.review.fate;

import org.jspecify.annotations.NullMarked;
