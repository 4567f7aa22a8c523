/** Proves who sent a webhook, and reads what it says. It calls no server. */
@NullMarked
package dev.cordon.review.webhook;

import org.jspecify.annotations.NullMarked;
