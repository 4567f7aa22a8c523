/** Takes tasks and an external agent's commands, from any door, and puts them on the log. */
@NullMarked
package dev.cordon.gateway.intake;

import org.jspecify.annotations.NullMarked;
