/**
 * Decides a command, or a program that a command starts, under a policy's rules. Plain Java, with
 * no clock or disk, so a decision can be made again from its event.
 */
@NullMarked
package dev.cordon.policy.command;

import org.jspecify.annotations.NullMarked;
