/**
 * This process's tables: projections of Kafka's topics in SQLite, each row stored with its offset.
 * Deleting the file loses nothing.
 */
@NullMarked
package dev.cordon.platform.store;

import org.jspecify.annotations.NullMarked;
