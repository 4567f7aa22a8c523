/**
 * The stored form of snapshots: encrypted trees of files, in a folder that nodes share. It reads
 * and writes only that folder and its key.
 */
@NullMarked
package dev.cordon.platform.snapshot;

import org.jspecify.annotations.NullMarked;
