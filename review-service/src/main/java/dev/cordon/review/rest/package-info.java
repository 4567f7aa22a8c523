/**
 * Calls the HTTP servers that configuration names, within limits and at the pace that they ask for.
 * It follows no redirect and no link to another server.
 */
@NullMarked
package dev.cordon.review.rest;

import org.jspecify.annotations.NullMarked;
