/** Following a run as it happens, and putting its questions to the user. */
@NullMarked
package dev.cordon.cli.follow;

import org.jspecify.annotations.NullMarked;
