/**
 * Shows and reclaims the space of snapshots, templates and this node's mirrors. It never removes
 * what an open run needs.
 */
@NullMarked
package dev.cordon.workspace.retention;

import org.jspecify.annotations.NullMarked;
