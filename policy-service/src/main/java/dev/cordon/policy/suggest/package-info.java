/**
 * Proposes rules from what reviewers answered and what a policy's defaults refused. It changes no
 * stored policy: the result is a diff.
 */
@NullMarked
package dev.cordon.policy.suggest;

import org.jspecify.annotations.NullMarked;
