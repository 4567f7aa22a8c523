package dev.cordon.system.faults;

import dev.cordon.system.cluster.Team;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import tools.jackson.databind.JsonNode;

/**
 * Plays stories while faults strike. The seed fixes the stories, the faults, their order and their
 * delays; what each one interrupts is up to the scheduler.
 */
record Ordeal(Team team, Remote remote, Ledger ledger, Random random, List<Outage> outages) {
  /** A time in which a node was out of order. */
  record Outage(String node, Instant from, Instant to) {}

  Ordeal(Team team, Remote remote, Ledger ledger, Random random) {
    this(team, remote, ledger, random, new ArrayList<>());
  }

  private static final int RUNS_FOR_ALL_FAULTS = 100;

  /** Returns each run as it closed. */
  Map<Story, JsonNode> play(List<Story> stories) throws IOException, InterruptedException {
    List<Fault> faults = new ArrayList<>();
    for (int round = 0; round < stories.size() / RUNS_FOR_ALL_FAULTS; round++) {
      faults.addAll(Fault.all(team, random));
    }
    if (faults.isEmpty()) {
      faults.addAll(Fault.few(team, random));
    }
    ExecutorService users = Executors.newCachedThreadPool();
    try {
      List<Future<JsonNode>> runs = new ArrayList<>();
      for (int i = 0; i < faults.size(); i++) {
        // Each fault meets runs at every stage: those left from the last one, and a new batch.
        for (Story story : stories.subList(runs.size(), stories.size() * (i + 1) / faults.size())) {
          runs.add(users.submit(new User(story, team, remote, ledger)::play));
          rest(random.nextInt(1200));
        }
        rest(random.nextInt(1500));
        suffer(faults.get(i));
      }
      Map<Story, JsonNode> closed = new TreeMap<>((a, b) -> a.run().compareTo(b.run()));
      for (int i = 0; i < runs.size(); i++) {
        try {
          closed.put(stories.get(i), runs.get(i).get());
        } catch (ExecutionException e) {
          String run = stories.get(i).run();
          throw new AssertionError(stories.get(i) + " " + team.admin().eventTypes(run), e);
        }
      }
      return closed;
    } finally {
      users.shutdownNow();
    }
  }

  private void suffer(Fault fault) throws IOException {
    Instant from = Instant.now();
    System.out.println(from + " " + fault.name());
    fault.strike().take();
    rest(random.nextInt(1500));
    fault.mend().take();
    outages.add(new Outage(fault.node(), from, Instant.now()));
  }

  /** This times a fault. Nothing that is asserted depends on how long it is. */
  static void rest(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
