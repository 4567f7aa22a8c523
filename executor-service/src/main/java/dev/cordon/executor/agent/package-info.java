/**
 * Runs a task's agent inside its sandbox. The agent's program runs nothing itself: each of its
 * shell calls becomes a command of the run. From inside, one can ask for a command, and never
 * answer.
 */
@NullMarked
package dev.cordon.executor.agent;

import org.jspecify.annotations.NullMarked;
