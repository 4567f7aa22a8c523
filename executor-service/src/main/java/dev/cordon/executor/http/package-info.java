/** The node's end of its one channel to the gateway, under {@code /node/v1}. */
@NullMarked
package dev.cordon.executor.http;

import org.jspecify.annotations.NullMarked;
