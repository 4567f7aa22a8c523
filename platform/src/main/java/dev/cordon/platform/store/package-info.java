/**
 * This process's tables: projections of Kafka's topics in SQLite or PostgreSQL, each row stored
 * with its offset. Dropping them loses nothing.
 */
@NullMarked
package dev.cordon.platform.store;

import org.jspecify.annotations.NullMarked;
