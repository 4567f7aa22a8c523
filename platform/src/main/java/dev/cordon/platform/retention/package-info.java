/** How long the server keeps what no open run needs. It reads only the home's config.yaml. */
@NullMarked
package dev.cordon.platform.retention;

import org.jspecify.annotations.NullMarked;
