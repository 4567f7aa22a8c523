/** Which policy a task gets, and which repositories it may read. Plain Java with no I/O. */
@NullMarked
package dev.cordon.policy.binding;

import org.jspecify.annotations.NullMarked;
