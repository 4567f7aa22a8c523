package dev.cordon.system.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * What the people around one run will do. Its commands are named {@code allowed}, {@code asked} and
 * {@code denied}, for what the policy says of them.
 *
 * @param byTopic whether its task and its answers go by Kafka, and not by HTTP
 * @param grants whether the reviewer approves the command that asks
 * @param twice whether each request is sent a second time
 */
record Story(String run, Kind kind, boolean byTopic, boolean grants, Ending ending, boolean twice) {
  enum Kind {
    /** The task lists its commands. */
    SCRIPTED,
    /** A program sends commands one by one. */
    DRIVEN,
    /** Likewise, and the run is persistent and is paused half-way. */
    PAUSED
  }

  enum Ending {
    APPROVE,
    REJECT,
    CANCEL
  }

  static List<Story> many(String prefix, int count, Random random) {
    List<Story> stories = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      // The first few are one of each, so that the shortest test has them all.
      Kind kind = Kind.values()[i < 6 ? i % 3 : random.nextInt(3)];
      int fate = i < 6 ? 4 + i : random.nextInt(10);
      Ending ending = fate < 8 ? Ending.APPROVE : fate < 9 ? Ending.REJECT : Ending.CANCEL;
      boolean grants = i < 6 ? i != 1 : random.nextInt(5) > 0;
      stories.add(
          new Story(prefix + i, kind, random.nextBoolean(), grants, ending, random.nextBoolean()));
    }
    return stories;
  }

  /** A command that tells the witness that it ran, and then adds a line to the change. */
  String command(String name) {
    String guard =
        switch (name) {
          case "asked" -> "date; ";
          case "denied" -> "whoami; ";
          default -> "";
        };
    return guard
        + "curl -fsS http://%s/%s/%s && sleep 0.3 && echo %s >> %s.txt"
            .formatted(Witness.HOST, run, name, name, run);
  }
}
