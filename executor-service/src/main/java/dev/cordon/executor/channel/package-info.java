/**
 * The executor's end of the socket to a guest: frames, their routing, and flow control. All that a
 * guest sends is untrusted, and every buffer has a bound.
 */
@NullMarked
package dev.cordon.executor.channel;

import org.jspecify.annotations.NullMarked;
