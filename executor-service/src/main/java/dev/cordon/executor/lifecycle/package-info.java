/**
 * How a sandbox starts, lives and ends, written once. A runtime adds only the enclosure in which
 * the guest runs.
 */
@NullMarked
package dev.cordon.executor.lifecycle;

import org.jspecify.annotations.NullMarked;
