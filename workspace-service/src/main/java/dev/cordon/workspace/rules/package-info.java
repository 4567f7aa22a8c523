/**
 * Patterns over paths: git's ignore and attribute files, and the paths that a policy names. Plain
 * Java that touches nothing.
 */
@NullMarked
package dev.cordon.workspace.rules;

import org.jspecify.annotations.NullMarked;
