/**
 * What a sandbox is, whichever runtime makes it. Plain Java: this package and the runtimes behind
 * it know nothing of runs, events, Kafka or Spring.
 */
@NullMarked
package dev.cordon.executor.sandbox;

import org.jspecify.annotations.NullMarked;
