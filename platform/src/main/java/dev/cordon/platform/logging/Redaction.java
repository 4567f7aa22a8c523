package dev.cordon.platform.logging;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Takes secrets out of text for the log: those that the process was given, and known shapes. */
final class Redaction {
  /** Each keeps its first group. */
  private static final List<Pattern> SHAPES =
      List.of(
          Pattern.compile("()cordon_[A-Za-z0-9_-]{32,}"),
          Pattern.compile("()\\beyJ[\\w-]{8,}+\\.[\\w-]++\\.[\\w-]*+"),
          Pattern.compile("(\\b(?:Bearer|Basic) )[\\w.~+/=-]{12,}"),
          Pattern.compile("(://)[^\\s/@]++(?=@)"),
          Pattern.compile(
              "(?i)((?:password|secret|token|signature|[?&]code)=)(?:\"[^\"]*+\"|[^\\s&;\"]++)"));

  private final UnaryOperator<String> masker;

  Redaction(UnaryOperator<String> masker) {
    this.masker = masker;
  }

  String of(String text) {
    String masked = masker.apply(text);
    for (Pattern shape : SHAPES) {
      masked = shape.matcher(masked).replaceAll("$1[masked]");
    }
    return masked;
  }
}
