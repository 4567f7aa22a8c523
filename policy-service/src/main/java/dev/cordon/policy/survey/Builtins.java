package dev.cordon.policy.survey;

import dev.cordon.policy.survey.Invocation.Role;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows one call of a builtin: the variables that it sets, and the text that it runs. */
final class Builtins {
  private static final Set<String> INERT =
      Set.of(
          ("cd pushd popd dirs pwd echo printf true false : test [ set shopt shift exit return"
                  + " break continue wait jobs disown type times umask ulimit help export declare"
                  + " typeset local readonly unset read mapfile readarray getopts let eval trap"
                  + " alias unalias hash")
              .split(" ", -1));
  private static final Set<String> SPECIAL =
      Set.of(": . source eval exec export readonly set shift times trap unset".split(" ", -1));
  private static final Pattern DECLARED =
      Pattern.compile("([A-Za-z_]\\w*)(\\[.*?])?(\\+?=|$)", Pattern.DOTALL);

  private final Walker walker;
  private final Invocation call;
  private final List<Arg> args;

  Builtins(Walker walker, Invocation call) {
    this.walker = walker;
    this.call = call;
    this.args = call.args();
  }

  static boolean isInert(String name) {
    return INERT.contains(name);
  }

  /** Whether, in a POSIX shell, an assignment before this builtin outlasts it. */
  static boolean keepsAssignments(String name) {
    return SPECIAL.contains(name);
  }

  /** Returns false if the call is not to one of the builtins that need no rule. */
  boolean follow() {
    String name = call.program().text();
    if (!isInert(name)) {
      return false;
    }
    call.actsAs(call.wrapper().isEmpty() ? Role.BUILTIN : Role.WRAPPER);
    switch (name) {
      case "cd", "pushd", "popd" -> changeDirectory(name);
      case "export", "declare", "typeset", "local", "readonly" -> declare(name.equals("export"));
      case "unset" -> Options.read(args, "").operands().forEach(this::unset);
      case "read" -> assigns(Options.read(args, "-a -d -i -n -N -p -t -u"), "-a", true);
      case "mapfile", "readarray" -> mapFile();
      case "printf" -> assigns(Options.read(args, "-v"), "-v", false);
      case "wait" -> Options.read(args, "-p").values("-p").forEach(this::assignText);
      case "getopts" -> args.stream().skip(1).limit(1).forEach(this::assignText);
      case "let" -> args.forEach(arg -> walker.expander().evaluate(Arg.of(arg.text())));
      case "test", "[" -> test();
      case "eval" -> walker.code(Arg.joined(withoutDashes()), call.scope(), true);
      case "trap" -> trap();
      case "alias" -> alias();
      case "set", "shopt" -> settings();
      case "hash", "jobs" -> {
        Options options = Options.read(args, "");
        if (options.has("-x")
            || (name.equals("hash") && options.has("-p"))
            || options.isUnclear()) {
          walker.unknown("'" + name + "' can run a program under another name");
        }
      }
      default -> {}
    }
    return true;
  }

  private List<Arg> withoutDashes() {
    return !args.isEmpty() && args.get(0).is("--") ? args.subList(1, args.size()) : args;
  }

  private void changeDirectory(String name) {
    List<Arg> operands = Options.read(args, "").operands();
    if (operands.isEmpty()) {
      walker.changeDirectory(name.equals("cd") ? Arg.of("~") : Arg.ANY_WORDS);
    } else {
      walker.changeDirectory(operands.get(0).is("-") ? Arg.ANY_WORDS : operands.get(0));
    }
  }

  private void declare(boolean exports) {
    Options options = Options.read(args, "");
    if (options.has("-n") && !exports) {
      walker.unknown("a name reference can stand for any variable");
    }
    for (Arg arg : options.operands()) {
      Matcher declared = DECLARED.matcher(arg.text());
      if (!declared.lookingAt()) {
        if (!arg.isKnown()) {
          walker.unknown("a variable's name is built as the command runs");
        }
        continue;
      }
      String name = declared.group(1);
      Arg value = arg.from(declared.end());
      if (declared.group(2) != null) {
        walker.expander().evaluate(Arg.of(declared.group(2)));
      }
      if (options.has("-i")) {
        walker.variables().evaluate(name);
      }
      if (value.text().startsWith("(")) {
        walker.code(Arg.of(name + "=" + value.text()), call.scope(), true);
      }
      walker.variables().assign(name, value);
    }
  }

  private void assigns(Options options, String option, boolean operandsToo) {
    options.values(option).forEach(this::assignText);
    if (operandsToo) {
      options.operands().forEach(this::assignText);
    } else if (options.isUnclear() && (args.size() > 1 || args.get(0).splits())) {
      walker.unknown("printf's first word is built as the command runs, and may be -v");
    }
  }

  private void mapFile() {
    Options options = Options.read(args, "-d -n -O -s -u -C -c");
    for (Arg callback : options.values("-C")) {
      walker.code(Arg.joined(List.of(callback, Arg.ANY_WORDS)), call.scope(), true);
    }
    options.operands().forEach(this::assignText);
  }

  private void assignText(Arg name) {
    walker.variables().assign(variable(name), Arg.ANY_WORDS);
  }

  private void unset(Arg name) {
    walker.variables().unset(variable(name));
  }

  /** Bash evaluates the subscript in any name that a builtin is given. */
  private String variable(Arg name) {
    int subscript = name.text().indexOf('[');
    String plain = subscript < 0 ? name.text() : name.text().substring(0, subscript);
    if (!plain.matches("[\\w:.-]*")) {
      walker.unknown("a variable's name is built as the command runs");
    }
    if (subscript >= 0) {
      walker.expander().evaluate(Arg.of(name.text().substring(subscript)));
    }
    return plain;
  }

  private void test() {
    for (int i = 1; i < args.size(); i++) {
      Arg before = args.get(i - 1);
      if (before.is("-v") || (before.couldBe("-v") && args.get(i).text().contains("["))) {
        variable(args.get(i));
      }
    }
  }

  private void trap() {
    List<Arg> words = withoutDashes();
    if (!words.isEmpty() && !words.get(0).text().matches("-[lpP]*")) {
      walker.apart(() -> walker.code(words.get(0), call.scope().reading(Arg.ANY_WORDS), true));
    }
  }

  private void alias() {
    for (Arg arg : args) {
      int equals = arg.text().indexOf('=');
      if (equals >= 0 || !arg.isKnown()) {
        walker.unknown("an alias changes what later words mean");
        walker.code(arg.from(equals + 1), call.scope(), true);
      }
    }
  }

  /** These settings make Bash read later lines otherwise than the parser does. */
  private void settings() {
    for (Arg arg : args) {
      if (arg.is("--")) {
        return;
      }
      if (!arg.isKnown()
          || arg.text().matches("-\\w*[kH]\\w*|keyword|histexpand|interactive.comments")) {
        walker.unknown("a shell option may change how later words are read");
      }
    }
  }
}
