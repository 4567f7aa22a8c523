/**
 * Translates the protocol of the E2B and Novita SDKs onto runs. A sandbox of theirs is a run with
 * an external agent and a template. Nothing here decides, and nothing here remembers a run.
 */
@NullMarked
package dev.cordon.gateway.sdk;

import org.jspecify.annotations.NullMarked;
