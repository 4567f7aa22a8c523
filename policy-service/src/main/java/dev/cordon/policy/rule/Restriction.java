package dev.cordon.policy.rule;

import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Shells;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A deny or ask rule, ready to match. It matches broadly, and its exceptions narrowly. */
public final class Restriction {
  private final Rule rule;
  private final Optional<Broad> source;
  private final Broad target;
  private final List<Phrase> exceptions;

  /** Reads a rule, or throws {@link IllegalArgumentException} with what is wrong with it. */
  public Restriction(Rule rule) {
    List<Phrase> stages = Phrases.read(rule.text(), false);
    if (stages.stream().anyMatch(stage -> !stage.variables().isEmpty())) {
      throw new IllegalArgumentException(
          "sets a variable, which only an allow rule can; remove it");
    }
    this.rule = rule;
    this.source = stages.size() == 2 ? Optional.of(new Broad(stages.get(0))) : Optional.empty();
    this.target = new Broad(stages.get(stages.size() - 1));
    this.exceptions = Exceptions.read(rule, target.program());
  }

  public Rule rule() {
    return rule;
  }

  /** Whether it is of the form {@code a | b}, which no single program's words can match. */
  public boolean isPipe() {
    return source.isPresent();
  }

  /** The file names under which the rule's program can start. */
  public Set<String> programNames() {
    return Aliases.namesOf(target.program());
  }

  /** For a pipe, {@code call} is the end that reads. */
  public Match match(Invocation call) {
    boolean anyShell = isPipe() && Shells.NAMES.contains(target.program()) && Shells.runsCode(call);
    Match match = anyShell ? target.matchWords(call) : target.match(call);
    if (match == Match.NO
        || exceptions.stream().anyMatch(phrase -> Narrow.isExactly(phrase, call))) {
      return Match.NO;
    }
    return source
        .map(writer -> call.sources().stream().map(writer::match).reduce(Match.NO, Match::or))
        .map(match::and)
        .orElse(match);
  }
}
