/**
 * Secrets' values: where a node keeps them, and how they are found in bytes. Nothing here touches
 * Kafka or a log.
 */
@NullMarked
package dev.cordon.platform.secret;

import org.jspecify.annotations.NullMarked;
