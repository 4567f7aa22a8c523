/** Whom a TLS client trusts. It reads only the files that it is given. */
@NullMarked
package dev.cordon.platform.tls;

import org.jspecify.annotations.NullMarked;
