/**
 * The evidence service's routes, under {@code /v1/evidence}, {@code /v1/audit} and {@code
 * /v1/storage}.
 */
@NullMarked
package dev.cordon.evidence.http;

import org.jspecify.annotations.NullMarked;
