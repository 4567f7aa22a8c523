/**
 * Git that a driver runs in the sandbox: its logins stay off the record, and its clone becomes the
 * run's checkout. The policy service still decides every command and every repository.
 */
@NullMarked
package dev.cordon.gateway.git;

import org.jspecify.annotations.NullMarked;
