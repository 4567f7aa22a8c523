package dev.cordon.executor.conformance;

import dev.cordon.executor.sandbox.Runtime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** What every runtime must do. After each test, nothing of its sandboxes may be left. */
@Timeout(180)
abstract class Conformance
    implements CommandCases,
        OutputCases,
        ControlCases,
        FileCases,
        TreeCases,
        BoundaryCases,
        PathCases,
        PortCases,
        LimitCases,
        LifeCases {
  private Site site;

  abstract Runtime runtime(Path cordonHome);

  Optional<String> image() {
    return Optional.empty();
  }

  @Override
  public Site site() {
    return site;
  }

  @BeforeEach
  void makeSite() throws IOException {
    site = new Site(this::runtime, image());
  }

  @AfterEach
  void nothingIsLeft() throws IOException {
    site.close();
  }
}
