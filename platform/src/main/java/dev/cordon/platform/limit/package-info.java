/**
 * How much one caller or address may ask for. It keeps counts in memory, and touches nothing else.
 */
@NullMarked
package dev.cordon.platform.limit;

import org.jspecify.annotations.NullMarked;
