package dev.cordon.cli.completion;

/** A word that could come next, and what it means. */
public record Candidate(String word, String meaning) {}
