/**
 * The gateway's routes: runs, tokens, nodes and dead letters under {@code /v1}, MCP, and the SDKs'
 * own. They read requests and shape answers, and leave the rules to the packages that every door
 * shares.
 */
@NullMarked
package dev.cordon.gateway.http;

import org.jspecify.annotations.NullMarked;
