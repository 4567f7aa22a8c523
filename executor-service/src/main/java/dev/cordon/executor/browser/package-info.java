/**
 * Starts a sandbox's Chromium, and drives it over DevTools. All that answers there is untrusted.
 */
@NullMarked
package dev.cordon.executor.browser;

import org.jspecify.annotations.NullMarked;
