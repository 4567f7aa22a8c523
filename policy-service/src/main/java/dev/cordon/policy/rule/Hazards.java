package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Arg;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The options and variables that make a well-known program run other code. */
final class Hazards {
  private static final Pattern FOR_ANY_PROGRAM =
      Pattern.compile("PATH|LD_.*|GCONV_PATH|GLIBC_TUNABLES|ENV|BASHOPTS|EXECIGNORE|CDPATH");
  private static final Pattern FOR_GIT =
      Pattern.compile(
          "GIT_(?!AUTHOR_|COMMITTER_|TERMINAL_PROMPT|OPTIONAL_LOCKS).*|HOME|XDG_CONFIG_HOME"
              + "|PAGER|EDITOR|VISUAL|LESS.*|SSH_ASKPASS");
  private static final Pattern FOR_TOOLS =
      Pattern.compile(
          FOR_GIT.pattern()
              + "|SHELL|BROWSER|ZDOTDIR|NODE_(OPTIONS|PATH)|(?i:npm_config_.*)|(YARN|PNPM|COREPACK)_.*"
              + "|PYTHON(PATH|HOME|STARTUP|USERBASE|WARNINGS|BREAKPOINT|PYCACHEPREFIX)"
              + "|PYTEST_(PLUGINS|ADDOPTS)|PIP_.*|PERL5?(LIB|OPT|DB)|RUBY(LIB|OPT)|BUNDLE_GEMFILE"
              + "|GEM_(HOME|PATH)|_?(JDK_)?JAVA_(TOOL_)?OPT(ION)?S|JAVA_HOME|CLASSPATH"
              + "|(MAVEN|GRADLE)_(OPTS|ARGS|USER_HOME)|MAKE(FLAGS|FILES)?|CC|CXX|GO(FLAGS|ROOT|ENV)"
              + "|RUST(C.*|FLAGS|DOC.*)|CARGO_(HOME|BUILD_RUST.*|TARGET_.*_(RUNNER|LINKER)|ALIAS_.*)"
              + "|RIPGREP_CONFIG_PATH|TAR_OPTIONS");

  /** Programs that no tool's variable affects. What a wrapper runs is judged by itself. */
  private static final Set<String> UNAFFECTED =
      Set.of(
          ("ls cat head tail wc grep egrep fgrep cut tr sort uniq diff cmp stat du df basename"
                  + " dirname realpath readlink which sleep seq sed find mkdir touch cp mv rm echo"
                  + " printf test true false pwd env timeout time nice ionice stdbuf nohup setsid"
                  + " command builtin exec xargs sh dash")
              .split(" ", -1));

  private static final String NPM =
      "--script-shell --node-options --userconfig --globalconfig --git --editor";
  private static final Map<String, String> OPTIONS =
      Map.ofEntries(
          Map.entry(
              "git",
              "--config-env --exec-path --git-dir --upload-pack --receive-pack --exec --ext-diff"
                  + " --extcmd --open-files-in-pager --template --config"),
          Map.entry("npm", NPM),
          Map.entry("pnpm", NPM + " --config.script-shell --config.node-options"),
          Map.entry("rg", "--pre --hostname-bin"),
          Map.entry("sort", "--compress-program"),
          Map.entry(
              "tar",
              "-I -F --to-command --use-compress-program --checkpoint-action --rsh-command --info-script"),
          Map.entry("make", "-E --eval"),
          Map.entry("go", "-exec -toolexec -vettool --exec --toolexec --vettool"),
          Map.entry("cargo", "--config"),
          Map.entry(
              "node", "-r -e -p --require --import --loader --experimental-loader --eval --print"),
          Map.entry("gradle", "-I --init-script"),
          Map.entry("rsync", "-e --rsh --rsync-path"),
          Map.entry("sed", "-f --file"));

  /** Options that are complete in themselves, though a hazardous one starts the same way. */
  private static final Set<String> NOT_SHORTENED = Set.of("--global", "--ext", "--ex", "--check");

  private static final Map<String, String> GIT_SHORT =
      Map.of("grep", "O", "rebase", "x", "difftool", "x", "clone", "uc");

  private Hazards() {}

  static boolean isVariable(String program, String name) {
    Pattern own = program.equals("git") ? FOR_GIT : FOR_TOOLS;
    return FOR_ANY_PROGRAM.matcher(name).matches()
        || (!UNAFFECTED.contains(program) && own.matcher(name).matches());
  }

  /** The first word that is, or may turn out to be, such an option and is not in {@code named}. */
  static Optional<Arg> option(String program, List<Arg> args, List<String> named) {
    if (!OPTIONS.containsKey(program)) {
      return Optional.empty();
    }
    List<String> options = List.of(OPTIONS.get(program).split(" ", -1));
    List<String> unused = new ArrayList<>(named);
    Arg previous = Arg.of("");
    for (Arg arg : args) {
      if (arg.is("--") && !previous.isOption()) {
        break;
      }
      boolean isValue =
          program.equals("git") && previous.text().matches("-C|-a?m") && !arg.splits();
      boolean hazard =
          arg.mayHideOption()
              || options.stream().anyMatch(option -> spells(program, arg, option))
              || (program.equals("git") && isForGit(arg, args))
              || (program.equals("make")
                  && arg.text().matches("(?s)(\\.?SHELL\\w*|CC|CXX|MAKE\\w*)\\W?=.*|\\w+!=.*"));
      if (hazard && !isValue && !unused.remove(arg.text())) {
        return Optional.of(arg);
      }
      previous = arg;
    }
    return program.equals("sed")
        ? SedScripts.unsafe(args).filter(arg -> !named.contains(arg.text()))
        : Optional.empty();
  }

  private static boolean spells(String program, Arg arg, String option) {
    if (!arg.isOption()) {
      return false;
    }
    String name = arg.text().split("=", 2)[0];
    if (option.length() == 2) {
      return !name.startsWith("--") && name.indexOf(option.charAt(1)) > 0;
    }
    String given = program.endsWith("npm") && !name.startsWith("--") ? "-" + name : name;
    return given.equals(option)
        || (given.length() > 3 && !NOT_SHORTENED.contains(given) && Flags.means(given, option));
  }

  private static boolean isForGit(Arg arg, List<Arg> args) {
    if (!arg.isOption() || arg.text().startsWith("--")) {
      return false;
    }
    int subcommand = 0;
    while (subcommand < args.size() && args.get(subcommand).isOption()) {
      if (args.get(subcommand).is("-c") && arg.is("-c")) {
        return true;
      }
      subcommand += Flags.mustTakeValue("git", args.get(subcommand).text()) ? 2 : 1;
    }
    String letters =
        subcommand < args.size() ? GIT_SHORT.getOrDefault(args.get(subcommand).text(), "") : "";
    return letters.chars().anyMatch(letter -> arg.text().indexOf(letter) > 0);
  }
}
