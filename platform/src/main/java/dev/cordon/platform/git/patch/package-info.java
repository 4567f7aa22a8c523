/** Writes what differs between two trees as a patch for {@code git apply}. */
@NullMarked
package dev.cordon.platform.git.patch;

import org.jspecify.annotations.NullMarked;
