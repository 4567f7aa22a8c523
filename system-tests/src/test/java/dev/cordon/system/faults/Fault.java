package dev.cordon.system.faults;

import dev.cordon.system.cluster.Daemon;
import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Something that goes wrong, and is put right.
 *
 * @param node the node that it strikes, or else empty text
 */
record Fault(String name, String node, Step strike, Step mend) {
  Fault(String name, Step strike, Step mend) {
    this(name, "", strike, mend);
  }

  @FunctionalInterface
  interface Step {
    void take() throws IOException;
  }

  /** A replica of each service at once, a whole node, and a broker. */
  static List<Fault> few(Team team, Random random) {
    List<Fault> faults = new ArrayList<>();
    faults.add(
        kill(Team.SERVICES.stream().map(service -> any(team.processes(service), random)).toList()));
    faults.add(loseNode(team, any(Team.NODES, random)));
    faults.add(killBroker(team, any(team.brokers(), random)));
    Collections.shuffle(faults, random);
    return faults;
  }

  /** Those, and every other kind. */
  static List<Fault> all(Team team, Random random) {
    List<Fault> faults = few(team, random);
    for (String service : Team.SERVICES) {
      faults.add(kill(List.of(any(team.processes(service), random))));
      faults.add(kill(team.processes(service)));
    }
    for (int part = 0; part < 2; part++) {
      String node = any(Team.NODES, random);
      Fault killed = kill(List.of(team.processes(node).get(part)));
      faults.add(new Fault(killed.name, node, killed.strike, killed.mend));
    }
    faults.add(killBroker(team, any(team.brokers(), random)));
    faults.add(freezeNode(team, any(Team.NODES, random)));
    faults.add(freeze(any(team.processes(any(Team.SERVICES, random)), random)));
    faults.add(new Fault("crash PostgreSQL", team.postgres()::crash, team.postgres()::start));
    Collections.shuffle(faults, random);
    return faults;
  }

  private static Fault kill(List<Daemon> victims) {
    return new Fault(
        "kill " + victims.stream().map(Daemon::name).toList(),
        () -> victims.forEach(Daemon::kill),
        () -> {
          victims.forEach(Daemon::start);
          victims.forEach(Daemon::await);
        });
  }

  private static Fault killBroker(Team team, Daemon broker) {
    Fault killed = kill(List.of(broker));
    return new Fault(
        killed.name,
        killed.strike,
        () -> {
          killed.mend.take();
          team.awaitReplication();
        });
  }

  /** It comes back only once it has been given up. */
  private static Fault loseNode(Team team, String node) {
    Fault killed = kill(team.processes(node));
    return new Fault(
        "lose node " + node,
        node,
        killed.strike,
        () -> {
          awaitHealth(team, node, "dead");
          killed.mend.take();
          awaitHealth(team, node, "up");
        });
  }

  /** It wakes after it has been given up, with its sandboxes and its plans as they were. */
  private static Fault freezeNode(Team team, String node) {
    return new Fault(
        "freeze node " + node,
        node,
        () -> team.processes(node).forEach(process -> process.signal("STOP")),
        () -> {
          awaitHealth(team, node, "dead");
          team.processes(node).forEach(process -> process.signal("CONT"));
          awaitHealth(team, node, "up");
        });
  }

  /**
   * It wakes after another replica has taken its runs, and believes for a moment that it has them.
   */
  private static Fault freeze(Daemon replica) {
    return new Fault(
        "freeze " + replica.name(),
        () -> replica.signal("STOP"),
        () -> {
          Ordeal.rest(Team.FAILOVER.multipliedBy(2).toMillis());
          replica.signal("CONT");
          replica.await();
        });
  }

  private static void awaitHealth(Team team, String node, String health) {
    Wait.until(
        "node " + node + " is " + health, User.PATIENCE, () -> team.healthOf(node), health::equals);
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
