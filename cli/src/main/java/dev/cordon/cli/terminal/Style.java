package dev.cordon.cli.terminal;

/**
 * What a piece of text means to the reader. Words always say the same, for screens with no colour.
 */
public enum Style {
  PLAIN(""),
  STRONG("1"),
  QUIET("2"),
  GOOD("32"),
  BAD("31"),
  NOTICE("33"),
  TYPED("36");

  final String code;

  Style(String code) {
    this.code = code;
  }
}
