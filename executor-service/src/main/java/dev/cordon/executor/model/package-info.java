/** What the proxy does to an agent's requests to its model: it limits, counts and trims them. */
@NullMarked
package dev.cordon.executor.model;

import org.jspecify.annotations.NullMarked;
