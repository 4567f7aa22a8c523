/**
 * Topic names, the wire format and the JSON Schemas. With the generated records in {@code avro},
 * the serializers in {@code kafka} and the fold in {@code run}, this is all that a Java producer or
 * auditor needs.
 */
@NullMarked
package dev.cordon.schemas;

import org.jspecify.annotations.NullMarked;
