package dev.cordon.gateway.mcp;

import java.util.Map;

/**
 * Whoever sent a request.
 *
 * @param fixed the fields of a task that the endpoint's URL sets, and that no tool call can change
 */
public record Client(Api api, Map<String, String> fixed) {}
