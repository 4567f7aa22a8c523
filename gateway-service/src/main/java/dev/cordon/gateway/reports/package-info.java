/**
 * Nodes run untrusted code and cannot write the run log. This package decides which of their
 * reports are copied there.
 */
@NullMarked
package dev.cordon.gateway.reports;

import org.jspecify.annotations.NullMarked;
