/** How runs, approvals and patches read on a screen. It touches nothing but the screen. */
@NullMarked
package dev.cordon.cli.view;

import org.jspecify.annotations.NullMarked;
