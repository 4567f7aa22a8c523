/** The route that shows and reclaims a node's space. */
@NullMarked
package dev.cordon.workspace.http;

import org.jspecify.annotations.NullMarked;
