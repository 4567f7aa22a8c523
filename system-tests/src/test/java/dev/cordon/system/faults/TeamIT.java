package dev.cordon.system.faults;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.io.TempDir;

/** Cordon as a team runs it. The last part damages the log, so the order is fixed. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class TeamIT {
  private static World shared;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    shared = World.set(folder);
  }

  @AfterAll
  static void stop() throws Exception {
    if (shared != null) {
      shared.close();
    }
  }

  @Nested
  @Order(1)
  class AtWork extends SeparateServices {
    @Override
    World world() {
      return shared;
    }
  }

  @Nested
  @Order(2)
  class WithANodeGoneBad extends NodeGoneBad {
    @Override
    World world() {
      return shared;
    }
  }

  @Nested
  @Order(3)
  class WhilePartsDie extends UnderFaults {
    @Override
    World world() {
      return shared;
    }
  }
}
