/**
 * A run's files as its sandbox sees them, for every door. It calls the node, and writes the events.
 */
@NullMarked
package dev.cordon.gateway.files;

import org.jspecify.annotations.NullMarked;
