/** What a request meets before its route: probes, limits, and the end of service at a stop. */
@NullMarked
package dev.cordon.platform.http.door;

import org.jspecify.annotations.NullMarked;
