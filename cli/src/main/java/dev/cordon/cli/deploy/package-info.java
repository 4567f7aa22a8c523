/**
 * Writes a site: the secrets, certificates and settings of a team's server, in a folder for each
 * process. It reaches no network. The files of other programs are templates among its resources.
 */
@NullMarked
package dev.cordon.cli.deploy;

import org.jspecify.annotations.NullMarked;
