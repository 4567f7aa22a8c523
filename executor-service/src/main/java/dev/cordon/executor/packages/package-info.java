/**
 * What the proxy knows of package managers: where their registries are, which request fetches which
 * package, and what is in it.
 */
@NullMarked
package dev.cordon.executor.packages;

import org.jspecify.annotations.NullMarked;
