/**
 * Git LFS: pointers, folders of objects, and moving objects to and from a repository's store. Plain
 * Java; it may touch the folders that it is given and that store.
 */
@NullMarked
package dev.cordon.platform.git.lfs;

import org.jspecify.annotations.NullMarked;
