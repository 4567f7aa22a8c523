package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Arg;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Places;
import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A phrase as a deny or ask rule reads it. Flags, paths and options' values may come anywhere; the
 * other words must lead, though options may come between them.
 */
final class Broad {
  /** Programs whose operands are a set of goals or files, and not a subcommand. */
  private static final Set<String> UNORDERED =
      Set.of("rm rmdir chmod chown chgrp dd shred cat mvn gradle make rake sbt".split(" ", -1));

  private final String program;
  private final Set<String> flags = new HashSet<>();
  private final List<String> anywhere = new ArrayList<>();
  private final List<String> leading = new ArrayList<>();

  Broad(Phrase written) {
    Phrase phrase = written.unwrapped();
    program = Aliases.program(phrase.name());
    leading.addAll(Aliases.impliedWords(phrase.name()));
    boolean afterOption = false;
    for (String word : phrase.words()) {
      boolean isOption = Arg.of(word).isOption();
      if (isOption) {
        flags.addAll(Flags.in(program, word));
        Stream.of(word.split("=", 2)).skip(1).forEach(anywhere::add);
      } else if (word.equals(Phrase.GAP)) {
        leading.add(word);
      } else if (afterOption || isPath(word) || UNORDERED.contains(program)) {
        anywhere.add(word);
      } else if (!Aliases.isFiller(program, word)) {
        leading.add(word);
      }
      afterOption = isOption;
    }
    if (leading.isEmpty()) {
      phrase.words().stream().filter(word -> Aliases.isFiller(program, word)).forEach(leading::add);
    }
  }

  String program() {
    return program;
  }

  Match match(Invocation call) {
    return Aliases.program(call.name()).equals(program) ? matchWords(call) : Match.NO;
  }

  /** Matches whatever the program is. */
  Match matchWords(Invocation call) {
    List<Arg> args = new ArrayList<>(call.args());
    args.addAll(0, Aliases.impliedWords(call.name()).stream().map(Arg::of).toList());
    boolean flagsShown = hasFlags(args);
    if (flagsShown && hasOperands(call, args, false)) {
      return Match.YES;
    }
    if (!flagsShown && args.stream().noneMatch(Arg::splits)) {
      // One unknown word may hold the missing flags, but cannot be an operand as well.
      Optional<Arg> hiding =
          args.stream().filter(arg -> arg.hasHole() && arg.mayHideOption()).findFirst();
      if (hiding.isEmpty()) {
        return Match.NO;
      }
      args.set(args.indexOf(hiding.get()), Arg.of("--"));
    }
    return hasOperands(call, args, true) ? Match.MAYBE : Match.NO;
  }

  private boolean hasFlags(List<Arg> args) {
    if (flags.isEmpty()) {
      return true;
    }
    List<String> given =
        args.stream()
            .filter(Arg::isOption)
            .flatMap(arg -> Flags.in(program, arg.text()).stream())
            .distinct()
            .toList();
    return flags.stream()
        .allMatch(flag -> given.stream().anyMatch(each -> Flags.means(each, flag)));
  }

  private boolean hasOperands(Invocation call, List<Arg> args, boolean guess) {
    return anywhere.stream()
            .allMatch(word -> args.stream().anyMatch(arg -> holds(call, arg, word, guess)))
        && leads(call, args, guess);
  }

  private boolean holds(Invocation call, Arg arg, String word, boolean guess) {
    if (!arg.isOption() || arg.splits()) {
      return isWord(call, arg, word, guess);
    }
    int equals = arg.text().indexOf('=');
    Arg attached = new Arg(arg.text().substring(equals < 0 ? 2 : equals + 1), arg.shape());
    return !flags.isEmpty() && !attached.text().isEmpty() && isWord(call, attached, word, guess);
  }

  /** Tracks how many leading words may have been seen, since an option may or may not take one. */
  private boolean leads(Invocation call, List<Arg> args, boolean guess) {
    BitSet seen = new BitSet();
    reach(seen, 0);
    Arg previous = Arg.of("");
    for (Arg arg : args) {
      if (seen.isEmpty() || seen.get(leading.size())) {
        break;
      }
      if (guess && arg.splits()) {
        return true;
      }
      boolean mustSkip = arg.isOption() || Flags.mustTakeValue(program, previous.text());
      boolean maySkip =
          mustSkip
              || arg.text().startsWith("+")
              || Aliases.isFiller(program, arg.text())
              || (program.equals("yarn") && (arg.is("workspace") || previous.is("workspace")))
              || (previous.isOption() && Flags.mayTakeValue(program, previous.text()))
              || (guess && (arg.mayHideOption() || previous.mayHideOption()));
      BitSet next = new BitSet();
      for (int at : seen.stream().toArray()) {
        if (maySkip || leading.get(at).equals(Phrase.GAP)) {
          reach(next, at);
        }
        if (!mustSkip && isWord(call, arg, leading.get(at), guess)) {
          reach(next, at + 1);
        }
      }
      seen = next;
      previous = Flags.mustTakeValue(program, previous.text()) ? Arg.of("") : arg;
    }
    return seen.get(leading.size());
  }

  private void reach(BitSet seen, int at) {
    seen.set(at);
    if (at < leading.size() && leading.get(at).equals(Phrase.GAP)) {
      reach(seen, at + 1);
    }
  }

  private boolean isWord(Invocation call, Arg arg, String word, boolean guess) {
    if (arg.isKnown() && Aliases.word(program, arg.text()).equals(Aliases.word(program, word))) {
      return true;
    }
    if (!isPath(word) && !arg.text().startsWith("./")) {
      return guess && arg.couldBe(word);
    }
    String wanted =
        Places.resolve(SandboxPath.PROJECT.value(), whole(Arg.of(word), true).text()).orElse(word);
    Arg path = whole(arg, arg.shape() == Arg.Shape.GLOB);
    Optional<String> given = Places.resolve(call.directory().orElse(null), path.text());
    if (path.text().isEmpty() || given.isEmpty()) {
      boolean mayClimb =
          !path.text().isEmpty()
              && !path.hasHole()
              && (path.text().matches("[./]+") || wanted.endsWith("/" + path.text()));
      return guess
          && (mayClimb || path.couldBe(word) || path.couldBe(word + "/") || path.couldBe(wanted));
    }
    return given.get().equals(wanted)
        || (guess && new Arg(given.get(), path.shape()).couldBe(wanted));
  }

  /** Everything in a folder counts as the folder. */
  private static Arg whole(Arg path, boolean isGlob) {
    if (!isGlob || !path.baseName().text().matches("\\*+")) {
      return path;
    }
    String folder = path.text().substring(0, path.text().lastIndexOf('/') + 1);
    return new Arg(folder.isEmpty() ? "." : folder, path.shape());
  }

  private static boolean isPath(String word) {
    return word.matches("(?s)/.*|(~|\\.|\\.\\.)(/.*)?");
  }
}
