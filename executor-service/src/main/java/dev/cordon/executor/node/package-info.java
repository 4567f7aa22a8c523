/** What this node owes its runs: a sandbox while there is work, and none afterwards. */
@NullMarked
package dev.cordon.executor.node;

import org.jspecify.annotations.NullMarked;
