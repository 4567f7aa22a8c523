/** Browsers' sessions, which stand in for a token. Plain Java. */
@NullMarked
package dev.cordon.platform.session;

import org.jspecify.annotations.NullMarked;
