/** What the evidence service owes a run, and the hash chain that fixes its events. */
@NullMarked
package dev.cordon.evidence.seal;

import org.jspecify.annotations.NullMarked;
