/** Runs one cleared command, at most once, and reports what it did. */
@NullMarked
package dev.cordon.executor.command;

import org.jspecify.annotations.NullMarked;
