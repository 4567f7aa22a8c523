package dev.cordon.system.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A project's build and tests in a sandbox with the exec gate, against the same outside. By default
 * that is LZ4, as its npm package carries it: C and Make start many programs, which the gate sees.
 */
final class ProjectBenchmark {
  private static final String LZ4 = "make clean && make check CFLAGS=-O1";

  private ProjectBenchmark() {}

  static void run(Rig rig) throws Exception {
    Path source = rig.path(1).orElseGet(() -> rig.packages().resolve("lz4/deps/lz4"));
    String command = rig.argument(2).orElse(LZ4);
    Repo repo = new Repo(rig.folder("project"));
    Programs.run(source, "cp", "-R", ".", repo.toString());
    repo.git("init", "-q");
    repo.commit("benchmark.txt", command + "\n");

    Cordon cordon = rig.cordon();
    String run = cordon.api().submit(Samples.task(repo));
    cordon.exec(run, "true");
    assertThat(cordon.api().run(run).at("/sandbox/enforced").has("exec_gate")).isTrue();

    List<JsonNode> results = new ArrayList<>();
    Race race = new Race();
    Times inside = race.enter("In a sandbox", () -> results.add(cordon.exec(run, command)));
    Times outside = race.enter("Outside", () -> Programs.run(repo.folder(), "bash", "-c", command));
    race.run(0, rig.argument(0, 7));
    Report.atMost("The sandbox's median over the other", inside.median() / outside.median(), 1.05);

    String trace =
        "/v1/runs/%s/commands/%s/trace".formatted(run, results.get(0).get("id").asString());
    int programs = cordon.api().get(trace).expect(200).json().get("programs").size();
    Report.figure("Programs that the gate saw each time", String.valueOf(programs));
    cordon.discard(List.of(run));
  }
}
