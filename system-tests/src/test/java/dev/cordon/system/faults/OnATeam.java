package dev.cordon.system.faults;

import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Api;
import org.junit.jupiter.api.BeforeEach;

/** A part of {@link TeamIT}, which starts the processes once for all its parts. */
abstract class OnATeam {
  World world;
  Team team;
  Api admin;

  abstract World world();

  @BeforeEach
  void enter() {
    world = world();
    team = world.team();
    admin = team.admin();
  }
}
