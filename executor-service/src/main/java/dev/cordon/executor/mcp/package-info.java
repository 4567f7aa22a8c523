/**
 * The MCP servers that a policy gives an agent. Each is offered on a port of the sandbox's
 * loopback, where every call of a tool waits for its decision.
 */
@NullMarked
package dev.cordon.executor.mcp;

import org.jspecify.annotations.NullMarked;
