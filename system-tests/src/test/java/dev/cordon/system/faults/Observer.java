package dev.cordon.system.faults;

import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects what the {@link Checker} needs. */
record Observer(Team team, Ledger ledger, Witness witness, Remote remote, Path folder) {
  /** Of the runs whose ids begin in a certain way. */
  Observed look(String prefix) throws IOException {
    Map<String, List<RunEvent>> log = new RawLog(team).read();
    log.keySet().removeIf(run -> !run.startsWith(prefix));
    Path keys = Files.writeString(folder.resolve("keys.pem"), team.cli().ok("evidence", "keys"));
    Map<String, String> unverified = new TreeMap<>();
    for (Map.Entry<String, List<RunEvent>> run : log.entrySet()) {
      if (run.getValue().stream().anyMatch(event -> event.getBody() instanceof RunClosed)) {
        String damage = damage(run.getKey(), keys);
        if (!damage.isEmpty()) {
          unverified.put(run.getKey(), damage);
        }
      }
    }
    return new Observed(
        ledger,
        log,
        witness.calls().stream().filter(call -> call.run().startsWith(prefix)).toList(),
        remote.pushes().stream().filter(it -> it.branch().startsWith("agent/" + prefix)).toList(),
        unverified,
        leftovers());
  }

  /** What the nodes hold for runs, and the sandboxes' processes, orphans too. */
  List<String> leftovers() throws IOException {
    List<String> left = new ArrayList<>();
    for (String node : Team.NODES) {
      Path disk = team.home(node).resolve("nodes").resolve(node);
      for (String kind : List.of("runs", "egress")) {
        if (Files.exists(disk.resolve(kind))) {
          try (Stream<Path> files = Files.list(disk.resolve(kind))) {
            files.forEach(file -> left.add(node + "/" + disk.relativize(file)));
          }
        }
      }
      ProcessHandle.allProcesses()
          .filter(process -> process.info().commandLine().orElse("").contains(disk + "/runs/"))
          .forEach(process -> left.add(node + " runs " + process.info().command().orElse("?")));
    }
    return left;
  }

  /** The bundle is fetched as an auditor would, and verified with no server. */
  private String damage(String run, Path keys) throws IOException {
    Api.Answer bundle;
    try {
      bundle = team.reviewer().get("/v1/evidence/" + run + "/bundle");
    } catch (UncheckedIOException brokenOff) {
      return "its download broke off";
    }
    if (bundle.status() != 200) {
      return bundle.text();
    }
    Path file = Files.write(folder.resolve("bundle.tar.gz"), bundle.bytes());
    Cli.Printed verdict =
        new Cli(Map.of("CORDON_HOME", folder.resolve("offline").toString()))
            .run("evidence", "verify", file.toString(), "--key", keys.toString());
    return verdict.exitCode() == 0 ? "" : verdict.err() + verdict.out();
  }
}
