/**
 * The egress proxy, a sandbox's only way out. It asks before it resolves or connects, and knows
 * neither Kafka nor the sandbox's runtime.
 */
@NullMarked
package dev.cordon.executor.proxy;

import org.jspecify.annotations.NullMarked;
