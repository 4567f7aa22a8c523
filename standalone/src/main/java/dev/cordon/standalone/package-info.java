/**
 * The whole product in one process, on loopback. It starts and stops the parts and holds no rule of
 * its own.
 */
@NullMarked
package dev.cordon.standalone;

import org.jspecify.annotations.NullMarked;
