/**
 * Which commit a task means, and the history that a checkout is given. Plain Java; it may touch a
 * mirror's folder and a run's own repository.
 */
@NullMarked
package dev.cordon.workspace.history;

import org.jspecify.annotations.NullMarked;
