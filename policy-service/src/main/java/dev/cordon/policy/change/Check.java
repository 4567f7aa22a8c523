package dev.cordon.policy.change;

/**
 * A check that ran on the change.
 *
 * @param result how it ended, in a few words
 */
public record Check(String text, boolean passed, String result) {}
