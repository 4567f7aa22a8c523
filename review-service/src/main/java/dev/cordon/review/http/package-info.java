/** The review service's routes for programs: approvals, reviews, branches, forges and webhooks. */
@NullMarked
package dev.cordon.review.http;

import org.jspecify.annotations.NullMarked;
