package dev.cordon.policy.survey;

import dev.cordon.policy.survey.Invocation.Role;
import java.util.List;
import java.util.Set;

/** Follows a shell, or {@code source}, into the text that it is given. */
public final class Shells {
  /** The shells that {@code sh} stands for in a deny or ask rule. */
  public static final Set<String> NAMES =
      Set.of("sh", "bash", "rbash", "dash", "ash", "zsh", "ksh", "mksh", "fish", "csh", "tcsh");

  /** Those whose grammar the parser covers, so that the text alone decides. */
  private static final Set<String> UNDERSTOOD = Set.of("sh", "bash", "dash", "ash");

  private static final String PLAIN_OPTION =
      "[-+][ceuxvlsfnoEC]+|--(login|noprofile|norc|posix|verbose)";

  private Shells() {}

  /** Whether it runs its input or its arguments as shell code. */
  public static boolean runsCode(Invocation call) {
    return NAMES.contains(call.name())
        || Set.of("eval", "source", ".").contains(call.name())
        || call.program().text().equals(Arg.ANY_WORDS.text());
  }

  /** Whether a file's name may stand for a pipe or a descriptor. */
  static boolean isStream(Arg file) {
    return file.text().matches("(?s)(.*/)?(dev|proc)/(?!null$).*|(.*/)?(stdin|fd/.*)")
        || file.couldBe("/dev/stdin");
  }

  static void follow(Walker walker, Invocation shell) {
    List<Arg> args = shell.args();
    boolean plain = UNDERSTOOD.contains(shell.name());
    StringBuilder letters = new StringBuilder();
    int at = 0;
    while (at < args.size() && args.get(at).isKnown() && args.get(at).text().matches("[-+].*")) {
      String option = args.get(at++).text();
      if (option.equals("--") || option.equals("-")) {
        break;
      }
      if (option.equals("--version") || option.equals("--help")) {
        return;
      }
      plain &= option.matches(PLAIN_OPTION);
      letters.append(option.startsWith("--") ? "" : option);
      for (long i = valuesOf(option); i > 0 && at < args.size(); i--) {
        plain &= args.get(at++).text().matches("pipefail|errexit|nounset|xtrace");
      }
    }
    if (args.subList(0, at).stream().anyMatch(arg -> !arg.isKnown())) {
      walker.unknown("a shell's options are built as the command runs");
    }
    List<Arg> operands = args.subList(at, args.size());
    Scope scope = shell.scope().inNewShell();
    boolean isBash = shell.name().endsWith("bash");
    if (letters.indexOf("c") >= 0) {
      operands.stream().limit(1).forEach(text -> walker.code(text, scope, isBash));
    } else if (!operands.isEmpty() && letters.indexOf("s") < 0) {
      file(walker, shell, operands);
      return;
    } else if (scope.input() != null) {
      walker.code(scope.input(), scope.reading(Arg.ANY_WORDS), isBash);
    } else {
      return;
    }
    if (plain) {
      shell.actsAs(Role.WRAPPER);
    }
  }

  /** A script in a file is a program like any other. One from a stream is not known yet. */
  static void file(Walker walker, Invocation shell, List<Arg> words) {
    Arg script = words.get(0);
    Arg input = shell.scope().input();
    if (isStream(script) || script.text().startsWith("-")) {
      walker.unknown("a shell runs text that is built as the command runs");
      if (input != null && script.isKnown()) {
        walker.code(input, shell.scope().inNewShell().reading(Arg.ANY_WORDS), true);
      }
    } else if (script.baseName().isKnown()) {
      walker.invoke(words, shell.scope().startedBy(shell));
    }
  }

  private static long valuesOf(String option) {
    if (option.startsWith("--")) {
      return option.equals("--rcfile") || option.equals("--init-file") ? 1 : 0;
    }
    return option.chars().filter(c -> c == 'o' || c == 'O').count();
  }
}
