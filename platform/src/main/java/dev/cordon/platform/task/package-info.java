/**
 * What makes a task valid, whether it comes from a file, a request or a topic, and when two tasks
 * are the same. Plain Java.
 */
@NullMarked
package dev.cordon.platform.task;

import org.jspecify.annotations.NullMarked;
