/**
 * The stored form of snapshots: encrypted trees of files, in a folder or a bucket. It reads and
 * writes only those and their key.
 */
@NullMarked
package dev.cordon.platform.snapshot;

import org.jspecify.annotations.NullMarked;
