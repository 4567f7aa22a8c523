/**
 * Kafka as a door: the topics, who may do what on each, and whose identity a record has. It holds
 * tables and rules; {@code kafka} applies them to a cluster.
 */
@NullMarked
package dev.cordon.platform.door;

import org.jspecify.annotations.NullMarked;
