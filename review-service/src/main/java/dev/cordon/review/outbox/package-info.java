/**
 * Keeps work for other servers on Kafka until it is done. Such work can outlive its run, and a
 * server that is down must hold up nothing else.
 */
@NullMarked
package dev.cordon.review.outbox;

import org.jspecify.annotations.NullMarked;
