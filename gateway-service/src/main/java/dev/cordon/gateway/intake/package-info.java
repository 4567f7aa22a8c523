/**
 * Takes tasks, an external agent's commands and orders for either, from any door, and puts them on
 * the log.
 */
@NullMarked
package dev.cordon.gateway.intake;

import org.jspecify.annotations.NullMarked;
