/**
 * One rule, and whether it matches a program's words: broadly to deny or ask, narrowly to allow.
 * Plain Java.
 */
@NullMarked
package dev.cordon.policy.rule;

import org.jspecify.annotations.NullMarked;
