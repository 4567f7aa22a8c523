package dev.cordon.evidence.verify;

import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.archive.Lines;
import dev.cordon.evidence.chain.CommandRecords;
import dev.cordon.evidence.seal.Sealer;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.RunOutput;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Holds the output, the traces and the traffic against the digests in the events, which the seal
 * fixed before review. What the attestation names as a gap is let pass.
 */
record RecordCheck(Contents contents, Bundle bundle, Run run, List<String> gaps) {
  void check() throws IOException {
    Map<String, CommandRecords> commands = new LinkedHashMap<>();
    for (Command command : run.commands().all()) {
      if (!gaps.contains(command.id())) {
        commands.put(command.id(), new CommandRecords(command));
      }
    }
    // A full list of gaps may have left some out.
    if (gaps.size() < Sealer.MAX_GAPS) {
      checkOutput(commands);
      checkTraces(commands);
    }
    checkTraffic();
  }

  private void checkOutput(Map<String, CommandRecords> commands) throws IOException {
    Suspect.Reading reading =
        () ->
            bundle.forEachOutput(
                chunk ->
                    Optional.ofNullable(commands.get(chunk.getCommand()))
                        .ifPresent(it -> it.add(chunk)));
    if (contents.isAsSigned(Bundle.OUTPUT)) {
      reading.run();
    } else if (!Suspect.read(reading)) {
      contents.requireAsSigned(Bundle.OUTPUT);
    }
    for (Map.Entry<String, CommandRecords> command : commands.entrySet()) {
      if (!command.getValue().outputMatches()) {
        throw Contents.swapped(
            Bundle.OUTPUT, "is not what " + describe(command.getKey()) + " wrote");
      }
    }
  }

  private void checkTraces(Map<String, CommandRecords> commands) throws IOException {
    contents.requireAsSigned(Bundle.TRACES);
    Lines.forEach(
        contents.open(Bundle.TRACES),
        Bundle.TRACES,
        line -> {
          JsonNode trace = Lines.parse(line, Bundle.TRACES, JsonNode.class);
          Optional.ofNullable(commands.get(trace.path("command").asString()))
              .ifPresent(it -> it.addTrace(trace.path("sequence").asInt(), line));
        });
    for (Map.Entry<String, CommandRecords> command : commands.entrySet()) {
      if (!command.getValue().tracesMatch()) {
        throw Contents.swapped(
            Bundle.TRACES, "is not what " + describe(command.getKey()) + " started");
      }
    }
  }

  private void checkTraffic() throws IOException {
    contents.requireAsSigned(Bundle.TRAFFIC);
    Map<Integer, MessageDigest> sandboxes = new HashMap<>();
    bundle.forEachTraffic(
        record -> {
          TrafficChunk chunk = (TrafficChunk) record.decode(RunOutput.class).getBody();
          sandboxes
              .computeIfAbsent(chunk.getSandbox(), unused -> Digest.newHash())
              .update(record.avro());
        });
    for (TrafficRecorded summary : run.traffic()) {
      Digest found = Digest.finish(sandboxes.getOrDefault(summary.getSandbox(), Digest.newHash()));
      if (!gaps.contains("traffic:" + summary.getSandbox())
          && !found.toString().equals(summary.getDigest())) {
        throw Contents.swapped(
            Bundle.TRAFFIC, "is not the traffic of sandbox " + summary.getSandbox());
      }
    }
  }

  private String describe(String command) {
    return "command %s, %s,"
        .formatted(
            command,
            InputError.quote(run.commands().find(command).orElseThrow().request().getText()));
  }
}
