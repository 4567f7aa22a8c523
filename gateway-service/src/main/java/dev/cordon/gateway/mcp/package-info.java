/**
 * The tools of the MCP server. Each is a client of the HTTP API with its caller's own token, so it
 * has that API's rights, checks and events, and no others. None calls a route that approves.
 */
@NullMarked
package dev.cordon.gateway.mcp;

import org.jspecify.annotations.NullMarked;
