/** The policy service, which makes every decision. This package only wires it together. */
@NullMarked
package dev.cordon.policy;

import org.jspecify.annotations.NullMarked;
