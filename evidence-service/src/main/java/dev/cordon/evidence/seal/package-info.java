/** What the evidence service owes a run: its patch, its seal and its close. */
@NullMarked
package dev.cordon.evidence.seal;

import org.jspecify.annotations.NullMarked;
