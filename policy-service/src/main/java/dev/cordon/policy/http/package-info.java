/** The routes under {@code /v1/policies} and {@code /v1/bindings}. */
@NullMarked
package dev.cordon.policy.http;

import org.jspecify.annotations.NullMarked;
