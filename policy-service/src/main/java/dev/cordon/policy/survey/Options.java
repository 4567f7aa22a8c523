package dev.cordon.policy.survey;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program's leading options, read as getopt reads them, and the words that follow. */
final class Options {
  private final Map<String, List<Arg>> given = new HashMap<>();
  private final List<Arg> args;
  private final List<String> valued;
  private int next;
  private boolean unclear;

  private Options(List<Arg> args, String valued) {
    this.args = args;
    this.valued = List.of(valued.split(" ", -1));
  }

  /**
   * Reads up to the first operand.
   *
   * @param valued the options that take a value, with spaces between; a trailing {@code ?} marks
   *     one whose value is optional, and so must touch it
   */
  static Options read(List<Arg> args, String valued) {
    Options options = new Options(args, valued);
    options.readAll();
    return options;
  }

  boolean has(String... names) {
    return Stream.of(names).anyMatch(given::containsKey);
  }

  List<Arg> values(String... names) {
    return Stream.of(names).flatMap(name -> given.getOrDefault(name, List.of()).stream()).toList();
  }

  List<Arg> operands() {
    return args.subList(next, args.size());
  }

  /** Whether an unknown word could move the place where the options end. */
  boolean isUnclear() {
    return unclear;
  }

  private void readAll() {
    while (next < args.size()) {
      Arg arg = args.get(next);
      unclear |= arg.mayHideOption();
      if (!arg.isOption()) {
        return;
      }
      next++;
      if (arg.is("--")) {
        return;
      }
      if (arg.text().startsWith("--")) {
        readLong(arg);
      } else {
        readCluster(arg);
      }
    }
  }

  private void readLong(Arg arg) {
    int equals = arg.text().indexOf('=');
    String written = equals < 0 ? arg.text() : arg.text().substring(0, equals);
    String name =
        valued.contains(written)
            ? written
            : valued.stream().filter(full -> full.startsWith(written)).findFirst().orElse(written);
    List<Arg> values = note(name.replace("?", ""));
    if (equals >= 0) {
      values.add(arg.from(equals + 1));
    } else if (valued.contains(name) && !name.endsWith("?")) {
      takeNext(values);
    }
  }

  private void readCluster(Arg arg) {
    for (int i = 1; i < arg.text().length(); i++) {
      String name = "-" + arg.text().charAt(i);
      List<Arg> values = note(name);
      boolean needsValue = valued.contains(name);
      if (i + 1 < arg.text().length() && (needsValue || valued.contains(name + "?"))) {
        values.add(arg.from(i + 1));
        return;
      }
      if (needsValue) {
        takeNext(values);
      }
    }
  }

  private List<Arg> note(String name) {
    return given.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  private void takeNext(List<Arg> values) {
    if (next < args.size()) {
      Arg value = args.get(next++);
      unclear |= value.splits() || value.shape() == Arg.Shape.GLOB;
      values.add(value);
    }
  }
}
