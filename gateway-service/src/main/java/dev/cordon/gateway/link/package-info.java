/**
 * The gateway's side of the one channel to a node, for bytes that are not facts: inputs and file
 * contents.
 */
@NullMarked
package dev.cordon.gateway.link;

import org.jspecify.annotations.NullMarked;
