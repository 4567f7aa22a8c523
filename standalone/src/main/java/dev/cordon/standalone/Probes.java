package dev.cordon.standalone;

import dev.cordon.executor.node.Runtimes;
import dev.cordon.executor.sandbox.Probe;
import dev.cordon.executor.sandbox.Runtime;
import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Tries each sandbox runtime and prints what it found as JSON, for {@code cordon doctor}. */
public final class Probes {
  private static final JsonMapper JSON = JsonMapper.shared();

  private Probes() {}

  public static void main(String[] arguments) throws IOException {
    Path home = Disk.privateFolder(Standalone.homeFolder());
    List<Runtime> runtimes = Runtimes.known(home);
    System.out.writeBytes(
        JSON.writeValueAsBytes(Map.of("runtimes", runtimes.stream().map(Probes::report).toList())));
    System.out.flush();
  }

  private static ObjectNode report(Runtime runtime) {
    Probe probe = runtime.probe();
    ObjectNode report =
        JSON.createObjectNode()
            .put("name", runtime.name())
            .put("works", probe instanceof Probe.Works);
    ObjectNode enforces = report.putObject("enforces");
    ObjectNode gaps = report.putObject("gaps");
    report.putNull("problem");
    if (probe instanceof Probe.Works works) {
      works.enforces().forEach((protection, means) -> enforces.put(protection.key(), means));
      works.gaps().forEach((protection, gap) -> gaps.putPOJO(protection.key(), gap));
    } else if (probe instanceof Probe.Unavailable unavailable) {
      report.putPOJO("problem", unavailable.problem());
    }
    return report;
  }
}
