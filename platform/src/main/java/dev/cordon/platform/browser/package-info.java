/** What the gateway may ask of a sandbox's browser, read in the same way there and on the node. */
@NullMarked
package dev.cordon.platform.browser;

import org.jspecify.annotations.NullMarked;
