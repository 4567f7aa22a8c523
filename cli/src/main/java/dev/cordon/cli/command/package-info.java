/**
 * One class for each command. To add one, implement {@code Action} and list it in {@code Commands}.
 */
@NullMarked
package dev.cordon.cli.command;

import org.jspecify.annotations.NullMarked;
