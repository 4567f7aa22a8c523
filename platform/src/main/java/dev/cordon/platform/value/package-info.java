/**
 * Small values that check themselves when built, so that nothing further in checks again. Plain
 * Java.
 */
@NullMarked
package dev.cordon.platform.value;

import org.jspecify.annotations.NullMarked;
