/**
 * The MCP servers that a policy gives an agent, and what it decides of their tools. Pure functions.
 */
@NullMarked
package dev.cordon.policy.mcp;

import org.jspecify.annotations.NullMarked;
