/**
 * Limits on memory, processes, processor time and disk: by cgroups where the node delegates them,
 * else by rlimits and watchdogs. Makes cgroups only beneath the one that this process started in.
 */
@NullMarked
package dev.cordon.executor.limits;

import org.jspecify.annotations.NullMarked;
