/** What a power cut means for a node's workspaces. It touches the node's own folder. */
@NullMarked
package dev.cordon.workspace.outage;

import org.jspecify.annotations.NullMarked;
