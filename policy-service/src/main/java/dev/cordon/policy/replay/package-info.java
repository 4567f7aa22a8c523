/**
 * Decides past actions again under a draft policy. It reads what runs recorded, and writes nothing.
 */
@NullMarked
package dev.cordon.policy.replay;

import org.jspecify.annotations.NullMarked;
