/** What Kafka's own Java clients need to write and read Cordon's topics. */
@NullMarked
package dev.cordon.schemas.kafka;

import org.jspecify.annotations.NullMarked;
