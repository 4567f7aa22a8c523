/**
 * The record that outlives a run. The evidence service derives the patch off the node, seals the
 * events before review, and closes each run with a signed bundle.
 */
@NullMarked
package dev.cordon.evidence;

import org.jspecify.annotations.NullMarked;
