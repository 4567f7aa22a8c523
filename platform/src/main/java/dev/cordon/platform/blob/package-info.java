/** Bytes that are too large for an event, named by their SHA-256 and checked when read. */
@NullMarked
package dev.cordon.platform.blob;

import org.jspecify.annotations.NullMarked;
