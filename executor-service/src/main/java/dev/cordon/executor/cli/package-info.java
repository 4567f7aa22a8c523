/** What differs between agent CLIs: their settings, how they start, and what they print. */
@NullMarked
package dev.cordon.executor.cli;

import org.jspecify.annotations.NullMarked;
