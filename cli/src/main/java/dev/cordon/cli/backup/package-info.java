/**
 * A stopped server's home as one file, and back.
 *
 * <p>A backup is a {@code .tar.gz}. Its first entry says which format it has, and its last holds
 * one SHA-256 of the names, modes, times and bytes of all the others. Between them lies {@code
 * home/}, depth first, with each folder's names in order.
 */
@NullMarked
package dev.cordon.cli.backup;

import org.jspecify.annotations.NullMarked;
