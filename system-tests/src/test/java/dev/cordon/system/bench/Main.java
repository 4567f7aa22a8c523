package dev.cordon.system.bench;

import dev.cordon.system.bench.Catalogue.Entry;
import java.util.List;
import java.util.stream.Stream;

/** {@code scripts/bench}, once it has built the project. */
public final class Main {
  private Main() {}

  public static void main(String[] words) throws Exception {
    List<Entry> all = Stream.concat(Catalogue.TABLE.stream(), Catalogue.PARTS.stream()).toList();
    List<Entry> chosen =
        words.length == 0
            ? Catalogue.TABLE
            : all.stream()
                .filter(entry -> List.of(words[0].split(",")).contains(entry.name()))
                .toList();
    if (words.length > 0 && chosen.size() != words[0].split(",", -1).length) {
      System.err.println("Usage: scripts/bench [NAME[,NAME...] [ARGUMENT...]]");
      all.forEach(
          it -> System.err.printf("  %-36s %s%n", it.name() + " " + it.arguments(), it.title()));
      System.exit(words[0].equals("--help") ? 0 : 2);
    }
    System.out.printf(
        "%d cores, Linux %s, Java %s%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.version"),
        Runtime.version());
    boolean failed = false;
    try (Rig rig = new Rig(Stream.of(words).skip(1).toList())) {
      // The server is detached, so Ctrl-C does not reach it.
      Runtime.getRuntime().addShutdownHook(new Thread(rig::close));
      for (Entry entry : chosen) {
        System.out.printf("%n%s: %s%n", entry.name(), entry.title());
        try {
          entry.benchmark().run(rig);
        } catch (Exception | AssertionError e) {
          failed = true;
          e.printStackTrace(System.out);
        }
      }
    }
    System.exit(failed ? 1 : 0);
  }
}
