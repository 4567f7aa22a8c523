/** The one reader of the home's config.yaml, and of the secrets in the files that it names. */
@NullMarked
package dev.cordon.platform.config;

import org.jspecify.annotations.NullMarked;
