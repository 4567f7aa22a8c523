/**
 * Stored policies and bindings, as read from their compacted topics. It touches the bus and nothing
 * else.
 */
@NullMarked
package dev.cordon.policy.store;

import org.jspecify.annotations.NullMarked;
