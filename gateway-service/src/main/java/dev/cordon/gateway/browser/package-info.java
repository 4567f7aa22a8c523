/** Starts and drives a run's browser by way of its node, and keeps its screenshots. */
@NullMarked
package dev.cordon.gateway.browser;

import org.jspecify.annotations.NullMarked;
