/**
 * Effects come from state. A service says what it still owes a run, and a reconciler does that
 * until the log shows it done. So recovery is the normal path, and a replay does nothing.
 */
@NullMarked
package dev.cordon.platform.duty;

import org.jspecify.annotations.NullMarked;
