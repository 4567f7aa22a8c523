/**
 * Whether a process can do its work now, and if not, why. It asks only through what it is given.
 */
@NullMarked
package dev.cordon.platform.health;

import org.jspecify.annotations.NullMarked;
