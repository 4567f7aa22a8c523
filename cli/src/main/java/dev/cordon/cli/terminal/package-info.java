/**
 * The only way to the user's screen and keyboard. Text from outside is made inert here, so no
 * caller has to remember to.
 */
@NullMarked
package dev.cordon.cli.terminal;

import org.jspecify.annotations.NullMarked;
