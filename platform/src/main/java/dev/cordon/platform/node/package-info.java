/**
 * What the gateway and a node's two services must agree on: the node's disk, and the bytes that
 * pass between them outside the log.
 */
@NullMarked
package dev.cordon.platform.node;

import org.jspecify.annotations.NullMarked;
