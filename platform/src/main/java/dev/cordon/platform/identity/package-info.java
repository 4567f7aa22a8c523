/** Who is calling. Plain Java. */
@NullMarked
package dev.cordon.platform.identity;

import org.jspecify.annotations.NullMarked;
