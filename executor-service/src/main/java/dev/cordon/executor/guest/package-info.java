/**
 * Commands, files and connections, carried out by the guest at the other end of a channel. The same
 * on every runtime; touches nothing of the node.
 */
@NullMarked
package dev.cordon.executor.guest;

import org.jspecify.annotations.NullMarked;
