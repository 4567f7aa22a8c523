/**
 * A schema registry that speaks the part of Confluent's REST API that clients use, for Avro. It
 * touches one compacted topic and one loopback port.
 */
@NullMarked
package dev.cordon.standalone.registry;

import org.jspecify.annotations.NullMarked;
