/**
 * A policy's network, packages and secrets: what they decide, and what they ask of a node. Pure
 * functions.
 */
@NullMarked
package dev.cordon.policy.egress;

import org.jspecify.annotations.NullMarked;
