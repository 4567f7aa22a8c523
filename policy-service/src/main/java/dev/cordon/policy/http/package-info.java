/** The routes under {@code /v1/policies}. */
@NullMarked
package dev.cordon.policy.http;

import org.jspecify.annotations.NullMarked;
