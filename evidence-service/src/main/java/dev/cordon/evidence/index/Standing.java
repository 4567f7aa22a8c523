package dev.cordon.evidence.index;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** All that the index says of one run, in order. */
public record Standing(List<IndexEntry> entries) {
  public Optional<Fact.Closed> closed() {
    return facts().flatMap(fact -> fact.closed().stream()).findFirst();
  }

  public Optional<IndexEntry> first(Fact.Kind kind) {
    return entries.stream().filter(entry -> entry.fact().kind() == kind).findFirst();
  }

  public boolean isRemoved() {
    return first(Fact.Kind.removed).isPresent();
  }

  /** The names of the holds in force. */
  public List<String> holds() {
    Set<String> names = new LinkedHashSet<>();
    for (IndexEntry entry : entries) {
      Fact fact = entry.fact();
      fact.hold()
          .map(Fact.Hold::name)
          .ifPresent(fact.kind() == Fact.Kind.held ? names::add : names::remove);
    }
    return List.copyOf(names);
  }

  boolean hasFollowUp(String id) {
    return facts()
        .flatMap(fact -> fact.followUp().stream())
        .anyMatch(each -> id.equals(each.get("id")));
  }

  private Stream<Fact> facts() {
    return entries.stream().map(IndexEntry::fact);
  }
}
