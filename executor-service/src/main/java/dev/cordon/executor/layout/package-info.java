/**
 * What a sandbox is given on the node's disk, on any runtime: its state folder, its user, the guest
 * program, and the mounts that make its boundary.
 */
@NullMarked
package dev.cordon.executor.layout;

import org.jspecify.annotations.NullMarked;
