/**
 * Replays runs for an auditor, from the topics or from a bundle, with the fold that the services
 * use. It trusts no table and writes to no topic. Plain Java.
 */
@NullMarked
package dev.cordon.evidence.replay;

import org.jspecify.annotations.NullMarked;
