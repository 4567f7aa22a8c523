/**
 * The workspace service: mirrors, pinned checkouts, capture of the change, and removal. Only this
 * package knows Spring.
 */
@NullMarked
package dev.cordon.workspace;

import org.jspecify.annotations.NullMarked;
