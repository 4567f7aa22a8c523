/**
 * What the policy service and the proxy must read alike: hosts, grants and limits on packages. Pure
 * functions.
 */
@NullMarked
package dev.cordon.platform.network;

import org.jspecify.annotations.NullMarked;
