/**
 * A run's connections, installs and uses of secrets, as evidence: their lines, their SBOM, and
 * whether they are whole.
 */
@NullMarked
package dev.cordon.evidence.traffic;

import org.jspecify.annotations.NullMarked;
