/**
 * Reaches the repository that a task names, on this machine or over HTTPS or SSH, with the
 * credentials that the server's configuration gives for it. Plain Java.
 */
@NullMarked
package dev.cordon.platform.git.remote;

import org.jspecify.annotations.NullMarked;
