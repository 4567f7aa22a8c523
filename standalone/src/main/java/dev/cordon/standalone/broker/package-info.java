/** A Kafka broker inside this process. It touches its own folder and loopback ports. */
@NullMarked
package dev.cordon.standalone.broker;

import org.jspecify.annotations.NullMarked;
