package dev.cordon.platform.http;

/** Marks a controller that only the gateway may call, with the node secret. */
public interface NodeRoutes {}
