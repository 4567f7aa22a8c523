/**
 * Finding, starting and speaking to a server. It touches the network and the home folder, and
 * prints nothing.
 */
@NullMarked
package dev.cordon.cli.client;

import org.jspecify.annotations.NullMarked;
