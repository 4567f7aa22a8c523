package dev.cordon.policy.survey;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.survey.Invocation.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Follows one call of a program into the commands that its arguments name. */
final class Launchers {
  private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");
  private static final String HOLE = String.valueOf(Arg.HOLE);

  private final Walker walker;
  private final Invocation call;
  private final List<Arg> args;

  Launchers(Walker walker, Invocation call) {
    this.walker = walker;
    this.call = call;
    this.args = call.args();
  }

  void follow() {
    Wrapper.of(call).ifPresent(this::unwrap);
    String name = call.name();
    if (Shells.NAMES.contains(name)) {
      Shells.follow(walker, call);
    } else if (name.matches("python[\\d.]*")) {
      python();
    }
    switch (name) {
      case "source", "." -> {
        List<Arg> words = Options.read(args, "-p").operands();
        if (!words.isEmpty()) {
          Shells.file(walker, call, words);
        }
      }
      case "find" -> find();
      case "su", "runuser", "script", "flock" -> textAfter("-\\w*c|--command");
      case "git" -> git();
      case "uv" -> startsIf(Set.of("pip"));
      case "yarn", "pnpm" -> packageBinary();
      case "enable", "fc", "compgen", "complete", "bind" -> unclear();
      default -> {}
    }
  }

  private void unwrap(Wrapper wrapper) {
    Options options =
        Options.read(args.subList(wrapper.words().size() - 1, args.size()), wrapper.valued());
    List<Arg> rest = options.operands();
    int skipped = Math.min(wrapper.operands(), rest.size());
    if (options.isUnclear() || rest.stream().limit(skipped).anyMatch(Arg::splits)) {
      unclear();
    }
    Scope scope =
        wrapper.kind() == Wrapper.Kind.RUNNER
            ? call.scope().startedBy(call)
            : call.scope().behind(call);
    List<Arg> command = rest.subList(skipped, rest.size());
    if (wrapper.kind() == Wrapper.Kind.PLAIN && !(command.isEmpty() && call.name().equals("env"))) {
      call.actsAs(
          options.has("-a", "--argv0") && !call.name().equals("xargs")
              ? Role.PROGRAM
              : Role.WRAPPER);
    }
    switch (wrapper.name()) {
      case "command" -> walker.invoke(options.has("-v", "-V") ? List.of() : command, scope);
      case "env" -> env(options, command, scope);
      case "sudo", "doas", "cross-env" -> {
        boolean opensShell = command.isEmpty() && options.has("-s", "-i", "--shell", "--login");
        withVariables(opensShell ? List.of(Arg.of("sh")) : command, scope);
      }
      case "xargs" -> xargs(options, command, scope);
      case "watch", "git submodule foreach" -> walker.code(Arg.joined(command), scope, false);
      case "parallel" -> walker.code(Arg.joined(andMore(command)), scope, false);
      case "flock" ->
          walker.invoke(
              command.stream().limit(1).anyMatch(Arg::isOption) ? List.of() : command, scope);
      case "npx", "npm exec", "npm x", "pnpm dlx", "yarn dlx", "bunx", "uvx" -> {
        options.values("-c", "--call").forEach(text -> walker.code(text, scope, false));
        walker.invoke(withoutVersion(command), scope);
      }
      default -> walker.invoke(command, scope);
    }
  }

  private void env(Options options, List<Arg> command, Scope scope) {
    options.values("-C", "--chdir").forEach(walker::changeDirectory);
    List<Arg> split = options.values("-S", "--split-string");
    if (!split.isEmpty()) {
      unclear();
      walker.code(
          Arg.joined(Stream.concat(split.stream(), command.stream()).toList()), scope, true);
      return;
    }
    boolean dash = !command.isEmpty() && command.get(0).is("-");
    withVariables(command.subList(dash ? 1 : 0, command.size()), scope);
  }

  private void withVariables(List<Arg> words, Scope scope) {
    Map<String, Arg> variables = new HashMap<>();
    int at = 0;
    for (; at < words.size() && words.get(at).text().contains("="); at++) {
      Arg word = words.get(at);
      String name = word.text().substring(0, word.text().indexOf('='));
      if (word.splits() || !name.matches("[^\\x00*?\\[]*")) {
        unclear();
      }
      variables.put(name, word.from(name.length() + 1));
      walker.variables().assignForOneCommand(name, word.from(name.length() + 1));
    }
    walker.invoke(words.subList(at, words.size()), scope.with(variables));
  }

  private void xargs(Options options, List<Arg> given, Scope outer) {
    List<Arg> command = given.isEmpty() ? List.of(Arg.of("echo")) : given;
    Scope scope = outer.reading(Arg.ANY_WORDS);
    options
        .values("--process-slot-var")
        .forEach(name -> walker.variables().assign(name.text(), name));
    if (!options.has("-I", "-i", "--replace")) {
      walker.invoke(andMore(command), scope);
      return;
    }
    List<Arg> marks = options.values("-I", "-i", "--replace");
    if (marks.size() > 1 || !marks.stream().allMatch(Arg::isKnown)) {
      unclear();
    }
    List<Arg> filled = replace(command, marks.isEmpty() ? "{}" : marks.get(0).text(), HOLE);
    // A later -L or -n turns replacement off again, and the input is then appended.
    boolean mayAppend = options.has("-L", "-l", "-n", "--max-args", "--max-lines");
    walker.invoke(mayAppend ? andMore(filled) : filled, scope);
  }

  private void find() {
    if (args.stream().anyMatch(Arg::splits)) {
      unclear();
    }
    List<Arg> roots = args.stream().takeWhile(arg -> !arg.text().matches("[-(!].*")).toList();
    boolean here =
        roots.isEmpty()
            && args.stream().limit(1).noneMatch(arg -> arg.text().matches("-[HLPDO].*"));
    String found = (roots.size() == 1 ? roots.get(0).text() : here ? "." : "") + HOLE;
    for (int at = 0; at < args.size(); at++) {
      if (FIND_ACTIONS.contains(args.get(at).text())) {
        int start = ++at;
        while (at < args.size()
            && !args.get(at).is(";")
            && !(args.get(at).is("+") && args.get(at - 1).is("{}"))) {
          at++;
        }
        walker.invoke(replace(args.subList(start, at), "{}", found), call.scope().behind(call));
      }
    }
  }

  private void python() {
    Options options = Options.read(args, "-m -c -W -X --check-hash-based-pycs");
    int module = 0;
    while (module < args.size() && !args.get(module).text().matches("(?s)-[BbdEIOPqSsuv]*m.*")) {
      module++;
    }
    Scope scope = call.scope().startedBy(call);
    if (options.has("-m") && module < args.size() && !options.values("-m").isEmpty()) {
      List<Arg> words = new ArrayList<>(List.of(options.values("-m").get(0)));
      boolean apart = args.get(module).text().matches("-[BbdEIOPqSsuv]*m");
      words.addAll(args.subList(Math.min(args.size(), module + (apart ? 2 : 1)), args.size()));
      walker.invoke(words, scope);
    } else if (!options.has("-c") && options.operands().stream().limit(1).allMatch(Arg::isKnown)) {
      walker.invoke(options.operands(), scope);
    }
  }

  private void git() {
    if (args.stream()
        .anyMatch(arg -> arg.text().matches("(?is)(--config-env=)?alias\\.[^=]*=.*"))) {
      unclear();
    }
    if (args.stream().anyMatch(arg -> arg.is("rebase"))) {
      textAfter("-x|--exec");
    }
  }

  /** Yarn and pnpm run a dependency's program when it is named in place of a subcommand. */
  private void packageBinary() {
    startsIf(
        Set.of("prisma", "knex", "sequelize", "typeorm", "vercel", "wrangler", "cdk", "lerna"));
  }

  private void startsIf(Set<String> programs) {
    List<Arg> words = Options.read(args, "").operands();
    if (!words.isEmpty() && programs.contains(words.get(0).text())) {
      walker.invoke(words, call.scope().startedBy(call));
    }
  }

  private void textAfter(String option) {
    Scope scope =
        call.name().equals("git") ? call.scope().startedBy(call) : call.scope().behind(call);
    for (int i = 0; i < args.size(); i++) {
      String[] halves = args.get(i).text().split("=", 2);
      if (halves[0].matches(option) && (halves.length == 2 || i + 1 < args.size())) {
        walker.code(halves.length == 2 ? Arg.of(halves[1]) : args.get(i + 1), scope, false);
      }
    }
  }

  private void unclear() {
    walker.unknown("what " + InputError.quote(call.name()) + " runs is known only when it runs");
  }

  private static List<Arg> andMore(List<Arg> words) {
    return Stream.concat(words.stream(), Stream.of(Arg.ANY_WORDS)).toList();
  }

  private static List<Arg> withoutVersion(List<Arg> command) {
    List<Arg> words = new ArrayList<>(command);
    if (!words.isEmpty() && words.get(0).isKnown()) {
      words.set(0, Arg.of(words.get(0).text().replaceFirst("(?<=.)@[^/]*$", "")));
    }
    return words;
  }

  private static List<Arg> replace(List<Arg> words, String mark, String with) {
    return words.stream()
        .map(
            word ->
                word.text().contains(mark)
                    ? new Arg(
                        word.text().replace(mark, with),
                        word.splits() ? word.shape() : Arg.Shape.WORD)
                    : word)
        .toList();
  }
}
