/**
 * Bash's grammar: text in, statements out. Where shells or their versions read a form in different
 * ways, it does not parse. Plain Java; nothing here runs a command.
 */
@NullMarked
package dev.cordon.policy.shell;

import org.jspecify.annotations.NullMarked;
