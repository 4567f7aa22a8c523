/**
 * Search across runs. What a closed run did is worked out once and kept in this process's tables;
 * an open run is read afresh.
 */
@NullMarked
package dev.cordon.evidence.search;

import org.jspecify.annotations.NullMarked;
