package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.value.ShellWords;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Processes under their parents. The sandbox's own text comes last, so it shifts no column. */
public final class ProcessTree {
  private static final int DEEPEST = 16;

  private ProcessTree() {}

  /** Shows {@code {pid, parent, arguments}} values, each after the label that it is given. */
  public static void show(Screen screen, List<Json> processes, Function<Json, String> label) {
    // A pid starts a program more than once, and is used again, so a parent is its latest bearer.
    Map<Long, Integer> latest = new HashMap<>();
    Map<Integer, List<Integer>> children = new HashMap<>();
    for (int i = 0; i < processes.size(); i++) {
      int parent = latest.getOrDefault(processes.get(i).number("parent"), -1);
      children.computeIfAbsent(parent, unused -> new ArrayList<>()).add(i);
      latest.put(processes.get(i).number("pid"), i);
    }
    record Place(int index, int depth) {}
    Deque<Place> toShow = new ArrayDeque<>(List.of(new Place(-1, -1)));
    while (!toShow.isEmpty()) {
      Place place = toShow.pop();
      if (place.index() >= 0) {
        Json process = processes.get(place.index());
        screen
            .label(label.apply(process))
            .add(Style.QUIET, String.format(Locale.ROOT, "%-7d ", process.number("pid")))
            .add("  ".repeat(Math.min(place.depth(), DEEPEST)) + words(process))
            .end();
      }
      List<Integer> under = children.getOrDefault(place.index(), List.of());
      for (int i = under.size() - 1; i >= 0; i--) {
        toShow.push(new Place(under.get(i), place.depth() + 1));
      }
    }
  }

  /** A program's words, as they would be typed. */
  static String words(Json program) {
    return program.list("arguments").stream()
            .map(word -> ShellWords.quote(word.text()))
            .collect(Collectors.joining(" "))
        + (program.is("truncated") ? " ..." : "");
  }
}
