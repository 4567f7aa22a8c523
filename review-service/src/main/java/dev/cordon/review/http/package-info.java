/** The review service's routes, under {@code /v1/approvals}. */
@NullMarked
package dev.cordon.review.http;

import org.jspecify.annotations.NullMarked;
