/**
 * Builds a git tree from a folder's files, with a repository of Cordon's own. Plain Java; it reads
 * the folder, never the {@code .git} in it, and writes only to that repository.
 */
@NullMarked
package dev.cordon.workspace.tree;

import org.jspecify.annotations.NullMarked;
