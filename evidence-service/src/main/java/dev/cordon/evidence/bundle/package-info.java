/**
 * Packs all that is known of a closed run into one signed archive, which needs neither Kafka nor
 * the node.
 */
@NullMarked
package dev.cordon.evidence.bundle;

import org.jspecify.annotations.NullMarked;
