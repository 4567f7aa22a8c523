/** What the gateway owes a run: a node, the task's next step, and an end when its time is up. */
@NullMarked
package dev.cordon.gateway.schedule;

import org.jspecify.annotations.NullMarked;
