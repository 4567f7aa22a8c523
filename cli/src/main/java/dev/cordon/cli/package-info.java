/** The {@code cordon} command: a plain Java client of the HTTP API. It starts no Spring context. */
@NullMarked
package dev.cordon.cli;

import org.jspecify.annotations.NullMarked;
