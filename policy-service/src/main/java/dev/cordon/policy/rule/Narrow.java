package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Arg;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Wildcards;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** A phrase read to the letter, as allow rules and the exceptions to other rules are. */
final class Narrow {
  private static final Set<String> HARMLESS_TO_GIT =
      Set.of("--no-pager", "-P", "--no-optional-locks");

  private Narrow() {}

  /** Whether the invocation's words start with the phrase's. */
  static boolean startsWith(Phrase phrase, Invocation call) {
    List<Arg> args = call.args();
    List<Arg> lean = phrase.name().equals("git") ? withoutHarmlessOptions(args) : args;
    return Set.copyOf(List.of(args, lean)).stream()
        .anyMatch(words -> fits(phrase.words(), words, Narrow::isSame, true));
  }

  /**
   * Whether the invocation has the phrase's words and no other operand. A {@code *} stands for part
   * of a word. Other options may come too, unless the phrase ends in {@code ...}.
   */
  static boolean isExactly(Phrase phrase, Invocation call) {
    String program = Aliases.program(call.name());
    BiPredicate<String, Arg> same =
        (word, arg) ->
            !arg.hasHole()
                && Arg.of(word).isOption() == arg.isOption()
                && Wildcards.match(
                    Aliases.word(program, word), '*', Aliases.word(program, arg.text()));
    return fits(phrase.words(), call.args(), same, false);
  }

  private static boolean isSame(String word, Arg arg) {
    return !arg.hasHole() && arg.text().equals(word);
  }

  private static boolean fits(
      List<String> words, List<Arg> args, BiPredicate<String, Arg> same, boolean asPrefix) {
    boolean optionsAreFree = !asPrefix && !words.contains(Phrase.GAP);
    BitSet seen = new BitSet();
    reach(seen, words, 0);
    for (Arg arg : args) {
      if (seen.isEmpty() || (asPrefix && seen.get(words.size()))) {
        break;
      }
      BitSet next = new BitSet();
      for (int at : seen.stream().toArray()) {
        boolean inGap = at < words.size() && words.get(at).equals(Phrase.GAP);
        boolean wantsValue = at > 0 && at < words.size() && words.get(at - 1).startsWith("-");
        if (inGap || (optionsAreFree && !wantsValue && arg.isOption() && !arg.mayHideOption())) {
          reach(next, words, at);
        }
        if (at < words.size() && same.test(words.get(at), arg)) {
          reach(next, words, at + 1);
        }
      }
      seen = next;
    }
    return seen.get(words.size());
  }

  private static void reach(BitSet seen, List<String> words, int at) {
    seen.set(at);
    if (at < words.size() && words.get(at).equals(Phrase.GAP)) {
      reach(seen, words, at + 1);
    }
  }

  private static List<Arg> withoutHarmlessOptions(List<Arg> args) {
    int at = 0;
    while (at + 1 < args.size()) {
      Arg next = args.get(at + 1);
      if (args.get(at).is("-C") && !next.splits() && next.shape() != Arg.Shape.GLOB) {
        at += 2;
      } else if (HARMLESS_TO_GIT.contains(args.get(at).text())) {
        at++;
      } else {
        break;
      }
    }
    return args.subList(at, args.size());
  }
}
