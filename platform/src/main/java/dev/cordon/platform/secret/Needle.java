package dev.cordon.platform.secret;

/** Something to find in a stream of bytes. */
interface Needle {
  /** It does not start here. */
  int NO = -1;

  /** The bytes end before that is known. */
  int MORE = -2;

  /** The most characters of a value that are ever {@linkplain #harmless harmless}. */
  int MOST_HARMLESS = 3;

  /** What is reported, and named in the mask. */
  String name();

  boolean canStartWith(byte first);

  /** How many of its first characters may be shown before it is known whether the rest follows. */
  int harmless();

  /**
   * Where a match that starts at {@code from} ends, or {@link #NO} or {@link #MORE}.
   *
   * @param last whether the stream ends at {@code to}
   * @param inWord whether a letter or digit comes before {@code from}
   */
  int match(byte[] bytes, int from, int to, boolean last, boolean inWord);
}
