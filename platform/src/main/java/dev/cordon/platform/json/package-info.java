/** How Cordon writes JSON: snake_case keys, ISO times, and Avro records as plain objects. */
@NullMarked
package dev.cordon.platform.json;

import org.jspecify.annotations.NullMarked;
