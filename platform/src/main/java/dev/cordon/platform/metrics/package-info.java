/** What a process tells Prometheus. No label takes its value from a caller or an agent. */
@NullMarked
package dev.cordon.platform.metrics;

import org.jspecify.annotations.NullMarked;
