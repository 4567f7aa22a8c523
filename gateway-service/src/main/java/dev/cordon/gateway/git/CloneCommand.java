package dev.cordon.gateway.git;

import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The first {@code git clone} in a command's text, where it is plain what it clones and to where.
 *
 * @param repo without its login
 * @param isLast whether the command's exit code is the clone's
 */
record CloneCommand(String repo, Optional<String> ref, SandboxPath folder, boolean isLast) {
  private static final Pattern LOGIN = Pattern.compile("(?i)(https?://)[^/\\s]*@");
  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          "-o",
          "--origin",
          "-u",
          "--upload-pack",
          "-c",
          "--config",
          "-j",
          "--jobs",
          "--depth",
          "--reference",
          "--reference-if-able",
          "--template",
          "--shallow-since",
          "--shallow-exclude",
          "--filter",
          "--server-option",
          "--bundle-uri",
          "--ref-format");

  /** After these, the folder lacks files that the commit has, or the log of what was cloned. */
  private static final Pattern NO_CHECKOUT =
      Pattern.compile("-n|--(no-checkout|bare|mirror|sparse|separate-git-dir(=.*)?)");

  static Optional<CloneCommand> in(String text, SandboxPath cwd) {
    String bare = LOGIN.matcher(text).replaceAll("$1");
    List<ShellToken> tokens = ShellToken.split(bare);
    SandboxPath at = cwd;
    for (int from = 0, to; from < tokens.size(); from = to + 1) {
      for (to = from; to < tokens.size() && !tokens.get(to).isOperator(); ) {
        to++;
      }
      if (to == tokens.size()
          && !bare.substring(tokens.get(to - 1).end()).matches("(?s)\\s*(#.*)?")) {
        return Optional.empty(); // The rest of its words could not be read.
      }
      List<ShellToken> words = new ArrayList<>(tokens.subList(from, to));
      words.removeIf(word -> word.text().matches("[A-Z_]+=(?s).*"));
      if (words.size() > 2
          && words.get(0).is("git")
          && words.stream().anyMatch(it -> it.is("clone"))) {
        ShellToken last = words.get(words.size() - 1);
        if (last.text().matches("\\d")
            && to < tokens.size()
            && tokens.get(to).start() == last.end()) {
          words.remove(last); // The descriptor of a redirection.
        }
        return read(words, at, to == tokens.size());
      }
      if (!words.isEmpty() && words.get(0).is("cd")) {
        if (words.size() != 2 || words.get(1).value().isEmpty()) {
          return Optional.empty();
        }
        at = resolve(at, words.get(1));
      }
      if (to < tokens.size() && tokens.get(to).text().matches("[()]")) {
        return Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Whether a text has a {@code git clone}, be it plain or not. */
  static boolean isTried(String text) {
    List<ShellToken> tokens = ShellToken.split(text);
    return IntStream.range(1, tokens.size())
        .filter(
            at ->
                at == 1
                    || tokens.get(at - 2).isOperator()
                    || tokens.get(at - 2).is("do")
                    || tokens.get(at - 2).is("then"))
        .anyMatch(at -> tokens.get(at - 1).is("git") && tokens.get(at).is("clone"));
  }

  private static Optional<CloneCommand> read(
      List<ShellToken> words, SandboxPath cwd, boolean isLast) {
    if (words.stream().anyMatch(word -> word.value().isEmpty())) {
      return Optional.empty();
    }
    SandboxPath at = cwd;
    Optional<String> ref = Optional.empty();
    List<ShellToken> operands = new ArrayList<>();
    for (Iterator<ShellToken> rest = words.listIterator(1); rest.hasNext(); ) {
      ShellToken token = rest.next();
      String word = token.value().orElseThrow();
      if (NO_CHECKOUT.matcher(word).matches()) {
        return Optional.empty();
      } else if (word.startsWith("--branch=")) {
        ref = Optional.of(word.substring("--branch=".length()));
      } else if (!word.startsWith("-")) {
        operands.add(token);
      } else if (rest.hasNext() && (word.equals("-b") || word.equals("--branch"))) {
        ref = rest.next().value();
      } else if (rest.hasNext() && word.equals("-C")) {
        at = resolve(at, rest.next());
      } else if (rest.hasNext() && TAKE_A_VALUE.contains(word)) {
        rest.next();
      }
    }
    if (operands.size() < 2 || operands.size() > 3 || !operands.get(0).is("clone")) {
      return Optional.empty();
    }
    String repo = operands.get(1).value().orElseThrow();
    SandboxPath folder =
        operands.size() == 3 ? resolve(at, operands.get(2)) : at.resolve("./" + nameOf(repo));
    return Optional.of(new CloneCommand(repo, ref, folder, isLast));
  }

  /** The folder that git makes when it is given none. */
  private static String nameOf(String repo) {
    List<String> parts =
        Stream.of(repo.split("[/:]", -1))
            .filter(part -> !part.isEmpty() && !part.equals(".git"))
            .toList();
    return parts.isEmpty() ? "" : parts.get(parts.size() - 1).replaceFirst("\\.git$", "");
  }

  /** In quotes, a tilde is a folder's name. */
  private static SandboxPath resolve(SandboxPath at, ShellToken word) {
    String path = word.value().orElseThrow();
    return at.resolve(path.startsWith("~") && !word.text().startsWith("~") ? "./" + path : path);
  }
}
