/** The gateway's routes, under {@code /v1/runs}. */
@NullMarked
package dev.cordon.gateway.http;

import org.jspecify.annotations.NullMarked;
