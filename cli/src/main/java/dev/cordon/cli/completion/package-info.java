/**
 * What a shell offers at a press of Tab. The scripts for the shells only ask, and show the answer.
 */
@NullMarked
package dev.cordon.cli.completion;

import org.jspecify.annotations.NullMarked;
