/**
 * The gate. The review service asks people about held actions and finished changes, takes their
 * answers, and delivers what they approve. It alone can write to a repository.
 */
@NullMarked
package dev.cordon.review;

import org.jspecify.annotations.NullMarked;
