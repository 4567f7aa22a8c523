/**
 * A run's state, as a fold of its events. Every service folds the same way, so all agree on what
 * happened and on what the log refused. Plain Java: no clock, disk or network.
 */
@NullMarked
package dev.cordon.schemas.run;

import org.jspecify.annotations.NullMarked;
