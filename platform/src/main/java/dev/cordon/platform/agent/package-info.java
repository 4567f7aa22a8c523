/**
 * The agent CLIs that Cordon knows, the profiles that configure them, and where they are installed.
 */
@NullMarked
package dev.cordon.platform.agent;

import org.jspecify.annotations.NullMarked;
