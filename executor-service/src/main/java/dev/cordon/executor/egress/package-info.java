/**
 * Gives each sandbox its proxy, its secrets and the settings that make programs use them, and
 * records their use.
 */
@NullMarked
package dev.cordon.executor.egress;

import org.jspecify.annotations.NullMarked;
