package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Arg;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Sed's {@code e} command runs a shell, so only scripts of a few plain forms count as safe. */
final class SedScripts {
  private static final int LONGEST = 500;
  private static final String ADDRESS =
      "(?:\\+?\\d++|\\$|/(?:[^/\\\\\\[\\n]|\\\\.|\\[[^]/\\n]++])*+/)";
  private static final String FIELD =
      "(?:(?!\\1)[^\\\\\\[\\n]|\\\\.|\\[(?:(?!\\1)[^]\\n])++])*+\\1";
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?:\\s*+(?:%s(?:,%s)?!?)? *+(?:[pdq=]|s([/|#,@])%s%s[gpiI\\d]*+) *+(?:;|$))++"
              .formatted(ADDRESS, ADDRESS, FIELD, FIELD));

  private SedScripts() {}

  /** The first script that is not plain. */
  static Optional<Arg> unsafe(List<Arg> args) {
    List<Arg> scripts = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      String word = args.get(i).text();
      if (word.matches("-[nErsuz]*e|--expression") && i + 1 < args.size()) {
        scripts.add(args.get(++i));
      } else if (word.matches("(?s)-[nErsuz]*[el].*|--[el].*")) {
        return Optional.of(args.get(i));
      }
    }
    if (scripts.isEmpty()) {
      args.stream().filter(arg -> !arg.isOption()).findFirst().ifPresent(scripts::add);
    }
    return scripts.stream()
        .filter(
            script ->
                !script.isKnown()
                    || script.text().length() > LONGEST
                    || !PLAIN.matcher(script.text()).matches())
        .findFirst();
  }
}
