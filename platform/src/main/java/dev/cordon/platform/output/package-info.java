/** What commands and agents did, as the API, the pages and the bundle show it, and its digests. */
@NullMarked
package dev.cordon.platform.output;

import org.jspecify.annotations.NullMarked;
