/** The evidence service's routes, under {@code /v1/evidence}. */
@NullMarked
package dev.cordon.evidence.http;

import org.jspecify.annotations.NullMarked;
