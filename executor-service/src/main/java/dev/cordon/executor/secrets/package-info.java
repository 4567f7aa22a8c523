/**
 * Gets a run's secrets from the node's store and its providers, and brokers them. No value leaves
 * for Kafka or a log.
 */
@NullMarked
package dev.cordon.executor.secrets;

import org.jspecify.annotations.NullMarked;
