/**
 * What the policy service owes each run: admission, a decision for each action, and an assessment
 * of each change.
 */
@NullMarked
package dev.cordon.policy.duty;

import org.jspecify.annotations.NullMarked;
