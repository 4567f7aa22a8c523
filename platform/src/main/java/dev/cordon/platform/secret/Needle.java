package dev.cordon.platform.secret;

/** Something to find in a stream of bytes. */
interface Needle {
  /** It does not start here. */
  int NO = -1;

  /** The bytes end before that is known. */
  int MORE = -2;

  /** What is reported, and named in the mask. */
  String name();

  boolean canStartWith(byte first);

  /**
   * Where a match that starts at {@code from} ends, or {@link #NO} or {@link #MORE}.
   *
   * @param last whether the stream ends at {@code to}
   * @param inWord whether a letter or digit comes before {@code from}
   */
  int match(byte[] bytes, int from, int to, boolean last, boolean inWord);
}
