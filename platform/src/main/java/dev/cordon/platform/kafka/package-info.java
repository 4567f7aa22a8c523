/**
 * The bus on Spring Cloud Stream's Kafka binder, the topics' set-up, and the registry client. No
 * other package touches Kafka.
 */
@NullMarked
package dev.cordon.platform.kafka;

import org.jspecify.annotations.NullMarked;
