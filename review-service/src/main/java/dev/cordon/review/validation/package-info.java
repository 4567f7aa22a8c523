/**
 * Clean-room validation: a change's set-up and checks again, in two runs that no agent has touched.
 */
@NullMarked
package dev.cordon.review.validation;

import org.jspecify.annotations.NullMarked;
