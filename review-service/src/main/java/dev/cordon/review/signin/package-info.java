/**
 * Single sign-on, as an OpenID Connect relying party. Plain Java. It talks to the configured
 * provider and to nothing else, and keeps no state that another replica would need.
 */
@NullMarked
package dev.cordon.review.signin;

import org.jspecify.annotations.NullMarked;
