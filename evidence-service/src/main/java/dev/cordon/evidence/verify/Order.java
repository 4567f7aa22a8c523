package dev.cordon.evidence.verify;

import java.util.List;

/** Says what was done to a list of events, given the list as it was signed. */
final class Order {
  private Order() {}

  /** Throws at the first place where the two differ. */
  static void require(String file, List<?> signed, List<?> found) throws Damage {
    int at = 0;
    while (at < signed.size() && at < found.size() && signed.get(at).equals(found.get(at))) {
      at++;
    }
    if (at == signed.size() && at == found.size()) {
      return;
    }
    if (at == found.size()) {
      throw new Damage(
          Damage.Kind.tail_cut,
          "the tail is cut: %s ends after event %d of %d".formatted(file, at, signed.size()));
    }
    int number = at + 1;
    int belongsAt = signed.indexOf(found.get(at));
    boolean comesLater = at < signed.size() && found.lastIndexOf(signed.get(at)) > at;
    if (belongsAt > at && comesLater && found.lastIndexOf(found.get(at)) == at) {
      throw new Damage(
          Damage.Kind.event_reordered,
          "events are reordered in %s: event %d stands in the place of event %d"
              .formatted(file, belongsAt + 1, number));
    }
    if (comesLater || at == signed.size()) {
      throw new Damage(
          Damage.Kind.event_added,
          "an event was added to %s %s"
              .formatted(file, at == 0 ? "at the start" : "after event " + at));
    }
    if (belongsAt > at) {
      throw new Damage(
          Damage.Kind.event_dropped, "event %d was dropped from %s".formatted(number, file));
    }
    throw new Damage(
        Damage.Kind.event_changed, "event %d was changed in %s".formatted(number, file));
  }
}
