/**
 * What every gateway replica knows of the nodes: what each can run, whether it is alive, and what
 * an admin wants of it.
 */
@NullMarked
package dev.cordon.gateway.fleet;

import org.jspecify.annotations.NullMarked;
