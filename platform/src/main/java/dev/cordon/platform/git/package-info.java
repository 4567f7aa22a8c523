/**
 * Git as several services need it: trees with their names as bytes, and the pack that carries a
 * change. Plain Java on JGit. It may touch the folders that it is given, and never the machine's
 * own git settings.
 */
@NullMarked
package dev.cordon.platform.git;

import org.jspecify.annotations.NullMarked;
