/** MCP on standard input and output. The tools are the gateway's; this only carries messages. */
@NullMarked
package dev.cordon.cli.mcp;

import org.jspecify.annotations.NullMarked;
