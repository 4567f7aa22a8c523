/** Stored policies, as read from their compacted topic. It touches the bus and nothing else. */
@NullMarked
package dev.cordon.policy.store;

import org.jspecify.annotations.NullMarked;
