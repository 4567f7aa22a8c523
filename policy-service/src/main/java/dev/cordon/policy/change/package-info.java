/** Judges a captured change under a policy. Plain Java. */
@NullMarked
package dev.cordon.policy.change;

import org.jspecify.annotations.NullMarked;
