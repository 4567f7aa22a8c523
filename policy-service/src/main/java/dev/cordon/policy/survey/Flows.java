package dev.cordon.policy.survey;

import dev.cordon.policy.shell.Budget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Notes, in the order of the walk, what runs and whose output is in play, to join the two. */
final class Flows {
  /** A point in the walk. */
  record Mark(int running, int flowing) {}

  private final List<Invocation> running = new ArrayList<>();
  private final List<Invocation> flowing = new ArrayList<>();
  private final Budget budget;

  Flows(Budget budget) {
    this.budget = budget;
  }

  Mark mark() {
    return new Mark(running.size(), flowing.size());
  }

  void run(Collection<Invocation> invocations) {
    running.addAll(invocations);
    recall(invocations);
  }

  /** Output that was kept in a variable comes back into play. */
  void recall(Collection<Invocation> invocations) {
    budget.spend(invocations.size());
    flowing.addAll(invocations);
  }

  Set<Invocation> readersSince(Mark mark) {
    return copy(running.subList(mark.running(), running.size()));
  }

  Set<Invocation> writersSince(Mark mark) {
    return copy(flowing.subList(mark.flowing(), flowing.size()));
  }

  void feed(Set<Invocation> writers, Set<Invocation> readers) {
    budget.spend((long) writers.size() * readers.size());
    readers.forEach(reader -> reader.sources().addAll(writers));
  }

  private Set<Invocation> copy(List<Invocation> invocations) {
    budget.spend(invocations.size());
    return new LinkedHashSet<>(invocations);
  }
}
