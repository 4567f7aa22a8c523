package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Invocation;
import java.util.List;
import java.util.Optional;

/** An allow rule, ready to match. It matches narrowly, and its exceptions broadly. */
public final class Permission {
  private final Rule rule;
  private final Phrase phrase;
  private final List<Broad> exceptions;

  /** Reads a rule, or throws {@link IllegalArgumentException} with what is wrong with it. */
  public Permission(Rule rule) {
    List<Phrase> stages = Phrases.read(rule.text(), false);
    if (stages.size() > 1) {
      throw new IllegalArgumentException("is a pipe; allow each of its commands by itself");
    }
    this.rule = rule;
    this.phrase = stages.get(0);
    if (rule.exceptions().stream().anyMatch(text -> text.contains("*"))) {
      throw new IllegalArgumentException("has an exception with '*'; write '...' for any words");
    }
    this.exceptions =
        Exceptions.read(rule, Aliases.program(phrase.name())).stream().map(Broad::new).toList();
  }

  public Rule rule() {
    return rule;
  }

  public boolean allows(Invocation call, Trust trust) {
    return (fits(call, trust) && trust.objection(phrase, call).isEmpty()) || spellsOut(call, trust);
  }

  /** For an invocation that has the rule's words, what keeps the rule from allowing it. */
  public Optional<String> objection(Invocation call, Trust trust) {
    return fits(call, trust) ? trust.objection(phrase, call) : Optional.empty();
  }

  private boolean fits(Invocation call, Trust trust) {
    return trust.isProgram(phrase, call)
        && phrase.variables().entrySet().stream()
            .allMatch(
                set ->
                    call.variables().containsKey(set.getKey())
                        && call.variables().get(set.getKey()).is(set.getValue()))
        && Narrow.startsWith(phrase, call)
        && exceptions.stream().allMatch(exception -> exception.match(call) == Match.NO);
  }

  /** A rule such as {@code timeout 60 make} covers the command that it names behind a wrapper. */
  private boolean spellsOut(Invocation call, Trust trust) {
    int at = phrase.words().lastIndexOf(call.program().text());
    if (at < 0 || call.wrapper().filter(wrapper -> allows(wrapper, trust)).isEmpty()) {
      return false;
    }
    Phrase inner =
        new Phrase(
            phrase.variables(),
            phrase.words().get(at),
            phrase.words().subList(at + 1, phrase.words().size()));
    return Narrow.startsWith(inner, call) && trust.objection(inner, call).isEmpty();
  }
}
