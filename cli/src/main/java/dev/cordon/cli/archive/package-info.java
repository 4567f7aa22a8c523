/**
 * Class archives, with which a JVM starts sooner. It touches the folder that the launcher names,
 * and starts processes that outlive the command. Nothing here can make a command fail.
 */
@NullMarked
package dev.cordon.cli.archive;

import org.jspecify.annotations.NullMarked;
