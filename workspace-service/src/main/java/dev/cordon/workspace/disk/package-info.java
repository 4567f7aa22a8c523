/**
 * Files that an agent has written: names as bytes, no link followed, any depth, any permissions.
 * Plain Java; it may touch only the folders that it is given.
 */
@NullMarked
package dev.cordon.workspace.disk;

import org.jspecify.annotations.NullMarked;
