/**
 * HTTP/1.1 and TLS over streams, with Netty's codecs. A sandbox gives each connection a thread and
 * a pair of streams, so the codecs run on that thread, and a slow reader slows its sender with no
 * buffer between. Nothing here decides anything.
 */
@NullMarked
package dev.cordon.executor.wire;

import org.jspecify.annotations.NullMarked;
