/**
 * Sandboxes that are containers of a Docker engine on the node, run by runc or by gVisor. The image
 * needs Bash and nothing of Cordon's.
 */
@NullMarked
package dev.cordon.executor.docker;

import org.jspecify.annotations.NullMarked;
