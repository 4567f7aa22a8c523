/** What a server takes from its machine: its home folder, its ports and its log file. */
@NullMarked
package dev.cordon.standalone.home;

import org.jspecify.annotations.NullMarked;
