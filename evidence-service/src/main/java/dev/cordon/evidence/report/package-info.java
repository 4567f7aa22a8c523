/**
 * Reads test reports, which code in the sandbox wrote: in bounded memory, and never following a
 * reference out of one. It may read the blob store and the stored output.
 */
@NullMarked
package dev.cordon.evidence.report;

import org.jspecify.annotations.NullMarked;
