package dev.cordon.policy.survey;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A program that runs the command in its arguments.
 *
 * @param words its name, and the subcommand if it takes one
 * @param valued its options that take a value, as {@link Options#read} wants them
 * @param operands how many words lie between the options and the command
 */
record Wrapper(List<String> words, Kind kind, String valued, int operands) {
  /** Which of the two needs an allow rule. */
  enum Kind {
    /** Only the command, as with {@code timeout}. */
    PLAIN,
    /** Both, as with {@code sudo}. */
    POWERFUL,
    /** Only the wrapper, as with {@code npx}. */
    RUNNER
  }

  private static final String NPX = "-p -c -w --package --call --workspace --prefix";
  private static final String UV =
      "-p -w --python --with --from --extra --group --package --project --directory --env-file";
  private static final List<Wrapper> ALL =
      List.of(
          plain("env", "-u -C -S -a --unset --chdir --split-string --argv0", 0),
          plain("timeout", "-s -k --signal --kill-after", 1),
          plain("time", "-f -o --format --output", 0),
          plain("nice", "-n --adjustment", 0),
          plain("ionice", "-c -n --class --classdata", 0),
          plain("stdbuf", "-i -o -e --input --output --error", 0),
          plain("nohup", "", 0),
          plain("setsid", "", 0),
          plain("command", "", 0),
          plain("builtin", "", 0),
          plain("exec", "-a", 0),
          plain(
              "xargs",
              "-a -d -E -I -L -n -P -s -e? -i? -l? --arg-file --delimiter --max-args --max-procs"
                  + " --max-chars --process-slot-var --replace?",
              0),
          powerful(
              "sudo",
              "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --close-from"
                  + " --chdir --chroot --command-timeout --other-user --role --type",
              0),
          powerful("doas", "-u -C", 0),
          powerful("busybox", "", 0),
          powerful("chroot", "--userspec --groups", 1),
          powerful("unshare", "-R -w -S -G --root --wd --setuid --setgid --propagation", 0),
          powerful("flock", "-w -E --timeout --wait --conflict-exit-code", 1),
          powerful("taskset", "", 1),
          powerful("chrt", "-T -P -D", 1),
          powerful("prlimit", "-o --output", 0),
          powerful("fakeroot", "-l -s -i -b --lib --faked", 0),
          powerful("strace", "-a -b -e -E -I -o -O -p -P -s -S -u -X --output", 0),
          powerful("watch", "-n -q -d? --interval --equexit", 0),
          powerful("parallel", "-j -n -N -a -S --jobs --max-args --arg-file", 0),
          powerful("xvfb-run", "-e -f -n -p -s -w --server-args --server-num --error-file", 0),
          runner("npx", NPX),
          runner("npm exec", NPX),
          runner("npm x", NPX),
          runner("pnpm exec", ""),
          runner("pnpm dlx", "--package"),
          runner("yarn exec", ""),
          runner("yarn dlx", "-p --package"),
          runner("bunx", "-p --package"),
          runner("corepack", ""),
          runner("cross-env", ""),
          runner("uvx", UV),
          runner("uv run", UV),
          runner("pipx run", "--spec"),
          runner("poetry run", ""),
          runner("pipenv run", ""),
          runner("pdm run", ""),
          runner("conda run", "-n -p --name --prefix --cwd"),
          runner("bundle exec", ""),
          runner("git bisect run", ""),
          runner("git submodule foreach", ""));

  static Optional<Wrapper> of(Invocation call) {
    List<String> start =
        Stream.concat(Stream.of(call.name()), call.args().stream().limit(2).map(Arg::text))
            .toList();
    return ALL.stream()
        .filter(
            w -> w.words.size() <= start.size() && start.subList(0, w.words.size()).equals(w.words))
        .findFirst();
  }

  String name() {
    return String.join(" ", words);
  }

  private static Wrapper plain(String name, String valued, int operands) {
    return new Wrapper(List.of(name), Kind.PLAIN, valued, operands);
  }

  private static Wrapper powerful(String name, String valued, int operands) {
    return new Wrapper(List.of(name), Kind.POWERFUL, valued, operands);
  }

  private static Wrapper runner(String words, String valued) {
    return new Wrapper(List.of(words.split(" ", -1)), Kind.RUNNER, valued, 0);
  }
}
