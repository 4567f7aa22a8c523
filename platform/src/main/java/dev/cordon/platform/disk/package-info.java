/**
 * The few ways in which Cordon touches its own folders: owner only, durable, and never through a
 * link.
 */
@NullMarked
package dev.cordon.platform.disk;

import org.jspecify.annotations.NullMarked;
