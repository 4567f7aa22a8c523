package dev.cordon.review.tracker;

import dev.cordon.platform.document.Value;

/** The words with which a comment must begin, such as {@code /cordon}. */
record Keyword(String words) {
  static Keyword read(Value value) {
    if (value.text().isBlank()) {
      throw value.error(value.label() + " is the start of a comment, such as /cordon");
    }
    return new Keyword(value.text().strip());
  }

  boolean starts(String comment) {
    String text = comment.strip();
    return text.regionMatches(true, 0, words, 0, words.length())
        && (text.length() == words.length() || Character.isWhitespace(text.charAt(words.length())));
  }

  /** A comment without these words. */
  String dropFrom(String comment) {
    return comment.strip().substring(starts(comment) ? words.length() : 0).strip();
  }
}
