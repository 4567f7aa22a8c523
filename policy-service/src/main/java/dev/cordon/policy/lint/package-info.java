/**
 * Finds the rules of a policy that never apply, or that cover more than they seem to. Plain Java.
 */
@NullMarked
package dev.cordon.policy.lint;

import org.jspecify.annotations.NullMarked;
