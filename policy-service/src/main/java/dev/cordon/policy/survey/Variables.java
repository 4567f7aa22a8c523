package dev.cordon.policy.survey;

import dev.cordon.platform.document.InputError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What the text does with variables, in whatever order. It matters because Bash runs the commands
 * in a value such as {@code a[$(git push)]} whenever it takes that value for a number or a name.
 */
final class Variables {
  private static final Pattern RUN_BY_THE_SHELL =
      Pattern.compile("PS[0124]|PROMPT_COMMAND|BASH_(ENV|ALIASES|CMDS|FUNC_.*)|SHELLOPTS");
  private static final Pattern TEXT_FROM_THE_SHELL =
      Pattern.compile("[_@*]|\\d+|BASH_.*|REPLY|OPTARG|MAPFILE|(OLD)?PWD|FUNCNAME|DIRSTACK");

  private final Walker walker;
  private final Set<String> assigned = new TreeSet<>();
  private final Set<String> evaluated =
      new TreeSet<>(Set.of("OPTIND", "RANDOM", "SRANDOM", "HISTCMD"));
  private final Set<String> unset = new HashSet<>();
  private final Map<String, List<Arg>> texts = new HashMap<>();
  private final Map<String, Set<Invocation>> writers = new HashMap<>();

  Variables(Walker walker) {
    this.walker = walker;
  }

  void assign(String name, Arg value) {
    assigned.add(name);
    assignForOneCommand(name, value);
  }

  void assignForOneCommand(String name, Arg value) {
    if (!value.isNumber()) {
      texts.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }
    if (RUN_BY_THE_SHELL.matcher(name).matches()) {
      walker.unknown("the shell runs what " + InputError.quote(name) + " holds");
      walker.expandAgain(value);
    }
  }

  void evaluate(String name) {
    evaluated.add(name);
  }

  void unset(String name) {
    unset.add(name);
    if (name.equals("PATH")) {
      assigned.add(name); // With no PATH, Bash looks in the working directory.
    }
  }

  void keepOutput(String name, Set<Invocation> from) {
    writers.computeIfAbsent(name, unused -> new HashSet<>()).addAll(from);
  }

  Set<Invocation> outputIn(String name) {
    return writers.getOrDefault(name, Set.of());
  }

  boolean mayHoldText(String name) {
    return texts.containsKey(name) || TEXT_FROM_THE_SHELL.matcher(name).matches();
  }

  /** Call once the whole text is walked. */
  void checkEvaluated() {
    for (String name : List.copyOf(evaluated)) {
      if (mayHoldText(name)) {
        walker.unknown(
            "Bash evaluates the value of " + InputError.quote(name) + ", which can hold commands");
        List.copyOf(texts.getOrDefault(name, List.of())).forEach(walker::expandAgain);
      }
    }
  }

  Set<String> assigned() {
    return assigned;
  }

  Set<String> unsetNames() {
    return unset;
  }
}
