/**
 * The half of a node that runs things. The executor service keeps a sandbox for each run at work,
 * runs the commands that were cleared, and reports what they did.
 */
@NullMarked
package dev.cordon.executor;

import org.jspecify.annotations.NullMarked;
