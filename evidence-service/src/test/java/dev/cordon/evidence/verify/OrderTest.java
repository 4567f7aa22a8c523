package dev.cordon.evidence.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Each kind of damage, at every place in a list. */
class OrderTest {
  private static final List<Integer> SIGNED = List.of(1, 2, 3, 4, 5, 6);

  @Test
  void anEventChanged() {
    for (int at : SIGNED) {
      assertDamage(list -> list.set(at - 1, 99), Damage.Kind.event_changed, "event " + at + " was");
    }
  }

  @Test
  void anEventDropped() {
    for (int at : SIGNED.subList(0, 5)) {
      assertDamage(list -> list.remove(at - 1), Damage.Kind.event_dropped, "event " + at + " was");
    }
  }

  @Test
  void anEventMovedAnywhere() {
    for (int from : SIGNED) {
      for (int to : SIGNED.stream().filter(other -> other != from).toList()) {
        assertDamage(
            list -> list.add(to - 1, list.remove(from - 1)),
            Damage.Kind.event_reordered,
            "place of event " + Math.min(from, to));
      }
    }
  }

  @Test
  void anEventAddedOrRepeated() {
    for (int after : SIGNED) {
      assertDamage(list -> list.add(after, 99), Damage.Kind.event_added, "after event " + after);
      for (int copy : SIGNED) {
        assertDamage(list -> list.add(after, copy), Damage.Kind.event_added, "after event");
      }
    }
    assertDamage(list -> list.add(0, 99), Damage.Kind.event_added, "at the start");
  }

  @Test
  void theTailCut() {
    for (int at : SIGNED) {
      assertDamage(
          list -> list.subList(at - 1, 6).clear(),
          Damage.Kind.tail_cut,
          "after event " + (at - 1) + " of 6");
    }
  }

  private static void assertDamage(Consumer<List<Integer>> edit, Damage.Kind kind, String words) {
    List<Integer> found = new ArrayList<>(SIGNED);
    edit.accept(found);
    assertThatThrownBy(() -> Order.require("events", SIGNED, found), "%s", found)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            Damage.class, damage -> assertThat(damage.kind()).as("%s", found).isEqualTo(kind));
  }
}
