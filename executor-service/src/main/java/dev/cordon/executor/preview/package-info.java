/**
 * The throwaway sandboxes in which a review's previews run. They are given a folder of their own,
 * and never the run's workspace or home.
 */
@NullMarked
package dev.cordon.executor.preview;

import org.jspecify.annotations.NullMarked;
