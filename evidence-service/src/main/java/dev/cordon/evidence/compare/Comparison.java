package dev.cordon.evidence.compare;

import dev.cordon.evidence.compare.Card.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Agents side by side, over the runs whose work is over.
 *
 * @param failures the newest runs that did not succeed, and why
 * @param failuresLeftOut how many older ones the counts hold too
 */
public record Comparison(List<Agent> agents, List<Failed> failures, int failuresLeftOut) {
  /**
   * One agent's runs.
   *
   * @param outcomes how many runs are in each state
   * @param tokens over the runs that reported any
   * @param causes in how many runs each cause is found
   */
  public record Agent(
      String agent,
      int runs,
      Map<String, Long> outcomes,
      long medianWorkedMs,
      Optional<Tokens> tokens,
      long approvals,
      long changesRequested,
      Map<String, Long> causes) {}

  /** Tokens in all, and the median of a run's. */
  public record Tokens(long input, long output, long medianPerRun, int runs) {}

  /** A run that did not succeed. */
  public record Failed(String run, String agent, String state, List<Cause> causes) {}

  /**
   * Compares the agents of {@code cards}, which are newest first.
   *
   * @param all every run in which a failed check may be seen to pass
   */
  public static Comparison of(List<Card> cards, List<Card> all, int mostFailures) {
    Map<String, Trial> passes = new HashMap<>();
    all.stream()
        .flatMap(card -> card.checks().stream())
        .filter(Trial::passed)
        .forEach(trial -> passes.putIfAbsent(trial.conditions(), trial));
    List<Card> done = cards.stream().filter(Card::done).toList();
    List<Failed> failures =
        done.stream()
            .filter(card -> !card.causes().isEmpty())
            .map(
                card ->
                    new Failed(
                        card.heading().run(),
                        card.heading().agent(),
                        card.heading().state(),
                        card.causes().stream().map(cause -> weigh(cause, card, passes)).toList()))
            .toList();
    List<Agent> agents = new ArrayList<>();
    done.stream()
        .collect(
            Collectors.groupingBy(
                card -> card.heading().agent(), TreeMap::new, Collectors.toList()))
        .forEach((name, its) -> agents.add(agent(name, its, failures)));
    int shown = Math.min(failures.size(), mostFailures);
    return new Comparison(agents, failures.subList(0, shown), failures.size() - shown);
  }

  /** A check that passed under the same conditions, in any round of any run, is flaky. */
  private static Cause weigh(Cause cause, Card card, Map<String, Trial> passes) {
    return card.checks().stream()
        .filter(
            trial ->
                cause.cause() == Cause.Kind.failing_check && cause.events().contains(trial.event()))
        .flatMap(trial -> Stream.ofNullable(passes.get(trial.conditions())))
        .findFirst()
        .map(
            pass ->
                new Cause(
                    Cause.Kind.flaky_check,
                    cause.detail()
                        + " It passed on the same tree in run "
                        + pass.event().run()
                        + ".",
                    List.of(pass.event(), cause.events().get(0))))
        .orElse(cause);
  }

  private static Agent agent(String name, List<Card> cards, List<Failed> failures) {
    List<Card.Tokens> used = cards.stream().flatMap(card -> card.tokens().stream()).toList();
    Tokens tokens =
        new Tokens(
            used.stream().mapToLong(Card.Tokens::input).sum(),
            used.stream().mapToLong(Card.Tokens::output).sum(),
            median(used, each -> each.input() + each.output()),
            used.size());
    return new Agent(
        name,
        cards.size(),
        count(cards.stream().map(card -> card.heading().state())),
        median(cards, Card::workedMs),
        Optional.of(tokens).filter(unused -> !used.isEmpty()),
        cards.stream().mapToLong(Card::approvals).sum(),
        cards.stream().mapToLong(card -> card.rounds() - 1).sum(),
        count(
            failures.stream()
                .filter(failed -> failed.agent().equals(name))
                .flatMap(
                    failed ->
                        failed.causes().stream().map(cause -> cause.cause().name()).distinct())));
  }

  private static Map<String, Long> count(Stream<String> words) {
    return words.collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));
  }

  private static <T> long median(List<T> items, ToLongFunction<T> measure) {
    long[] sorted = items.stream().mapToLong(measure).sorted().toArray();
    return sorted.length == 0
        ? 0
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
