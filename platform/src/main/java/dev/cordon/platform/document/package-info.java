/**
 * The one reader for all that people write: task files, policies, configuration, request bodies and
 * JSON records. Scalars stay text until a caller asks for another type, and every error names its
 * file and line. Plain Java; it touches no disk.
 */
@NullMarked
package dev.cordon.platform.document;

import org.jspecify.annotations.NullMarked;
