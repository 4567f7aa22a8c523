/**
 * The way in. The gateway takes tasks and commands, assigns runs to nodes, admits their reports to
 * the run log, and walks each run through its task's steps.
 */
@NullMarked
package dev.cordon.gateway;

import org.jspecify.annotations.NullMarked;
