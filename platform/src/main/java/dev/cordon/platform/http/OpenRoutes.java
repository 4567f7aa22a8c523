package dev.cordon.platform.http;

/** Marks a controller that needs no token: it is public, or it proves its callers by itself. */
public interface OpenRoutes {}
