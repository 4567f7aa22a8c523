/**
 * The default runtime: namespaces made by bubblewrap, showing the node's own system folders and
 * toolchains read-only. Needs no daemon.
 */
@NullMarked
package dev.cordon.executor.bubblewrap;

import org.jspecify.annotations.NullMarked;
