/**
 * Opens and closes previews, and carries their HTTP and WebSocket traffic to a node, on a port of
 * its own. It serves no route of the API, and trusts neither the browser nor the sandbox.
 */
@NullMarked
package dev.cordon.gateway.preview;

import org.jspecify.annotations.NullMarked;
