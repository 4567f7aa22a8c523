/**
 * What services need of Kafka and the schema registry, as plain Java. The {@code kafka} package
 * provides it.
 */
@NullMarked
package dev.cordon.platform.bus;

import org.jspecify.annotations.NullMarked;
