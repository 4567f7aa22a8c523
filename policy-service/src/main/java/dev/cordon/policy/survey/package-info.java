/**
 * Finds all that a command's text would run: through substitutions, wrappers, nested shells and
 * builtins. What cannot be known before it runs is reported as a doubt. Plain Java; it knows no
 * policy.
 */
@NullMarked
package dev.cordon.policy.survey;

import org.jspecify.annotations.NullMarked;
