/**
 * Topic names and the wire format. With the generated classes in {@code dev.cordon.schemas.avro},
 * this is all that a Java producer or auditor needs. It depends on Avro alone.
 */
@NullMarked
package dev.cordon.schemas;

import org.jspecify.annotations.NullMarked;
