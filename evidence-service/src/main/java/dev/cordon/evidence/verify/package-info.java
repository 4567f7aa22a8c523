/**
 * Checks a bundle, the index and a commit with nothing but public keys. It reads the files that it
 * is given, writes only to a scratch folder, and uses no network.
 */
@NullMarked
package dev.cordon.evidence.verify;

import org.jspecify.annotations.NullMarked;
