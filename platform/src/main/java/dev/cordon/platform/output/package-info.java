/** A command's output: its digest, and its form as text. */
@NullMarked
package dev.cordon.platform.output;

import org.jspecify.annotations.NullMarked;
