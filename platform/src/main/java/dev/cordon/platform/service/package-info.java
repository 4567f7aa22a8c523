/**
 * Starts a process of one or more services: its settings, the beans that all share, and the order
 * in which work starts and stops. It uses Spring Boot.
 */
@NullMarked
package dev.cordon.platform.service;

import org.jspecify.annotations.NullMarked;
