/**
 * Policies as people write them, and in the expanded form that a run pins. Plain Java; it reads
 * only its own resources.
 */
@NullMarked
package dev.cordon.policy.file;

import org.jspecify.annotations.NullMarked;
