/** What a node tells the gateway apart from events: that it is alive, and its commands' output. */
@NullMarked
package dev.cordon.platform.report;

import org.jspecify.annotations.NullMarked;
