/** The process's own log: one record a line, with its run, and with no secret. It uses Logback. */
@NullMarked
package dev.cordon.platform.logging;

import org.jspecify.annotations.NullMarked;
