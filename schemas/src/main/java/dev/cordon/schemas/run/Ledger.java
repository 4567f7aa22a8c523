package dev.cordon.schemas.run;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.pcollections.HashTreePMap;
import org.pcollections.OrderedPSet;
import org.pcollections.PMap;
import org.pcollections.PSet;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * Things by id, in the order in which they came, that are open for a while and then settled. It is
 * immutable, and an update or a look at the open ones costs nothing for each settled one.
 */
public final class Ledger<T> {
  private final Predicate<T> isOpen;
  private final PMap<String, T> byId;
  private final PVector<String> order;
  private final PSet<String> open;

  private Ledger(
      Predicate<T> isOpen, PMap<String, T> byId, PVector<String> order, PSet<String> open) {
    this.isOpen = isOpen;
    this.byId = byId;
    this.order = order;
    this.open = open;
  }

  static <T> Ledger<T> empty(Predicate<T> isOpen) {
    return new Ledger<>(isOpen, HashTreePMap.empty(), TreePVector.empty(), OrderedPSet.empty());
  }

  Ledger<T> with(String id, T entry) {
    PMap<String, T> entries = byId.plus(id, entry);
    return new Ledger<>(
        isOpen,
        entries,
        entries.size() == byId.size() ? order : order.plus(id),
        isOpen.test(entry) ? open.plus(id) : open.minus(id));
  }

  public Optional<T> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  public List<T> all() {
    return entries(order);
  }

  public List<T> open() {
    return entries(open);
  }

  public boolean hasOpen() {
    return !open.isEmpty();
  }

  public int size() {
    return order.size();
  }

  private List<T> entries(Collection<String> ids) {
    return ids.stream().map(id -> Objects.requireNonNull(byId.get(id))).toList();
  }
}
