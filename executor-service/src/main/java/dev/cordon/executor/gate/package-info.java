/**
 * Holds what happens inside a sandbox until the policy service, and perhaps a person, has answered.
 */
@NullMarked
package dev.cordon.executor.gate;

import org.jspecify.annotations.NullMarked;
