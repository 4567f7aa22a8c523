package dev.cordon.evidence.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.log.PastRun;
import dev.cordon.platform.store.SearchTable.Fact;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalEndorsed;
import dev.cordon.schemas.avro.ApprovalOutcome;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.ChangedPath;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.FileMoved;
import dev.cordon.schemas.avro.FileRemoved;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.SecretUse;
import dev.cordon.schemas.avro.SnapshotTaken;
import dev.cordon.schemas.avro.TrafficChunk;
import dev.cordon.schemas.avro.TrafficRecorded;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers what a run did that a search can ask for. Of a fact that repeats, the first stands. */
final class Facts {
  private final Blobs blobs;
  private final Map<List<String>, Fact> facts = new LinkedHashMap<>();

  /** The event whose digest covers each sandbox's traffic, and each command's traces. */
  private final Map<Integer, Integer> trafficSums = new HashMap<>();

  private final Map<String, Integer> commandEnds = new HashMap<>();
  private final List<TrafficRecorded> summaries = new ArrayList<>();
  private int seq;

  private Facts(Blobs blobs) {
    this.blobs = blobs;
  }

  static List<Fact> of(PastRun past, Blobs blobs) throws IOException {
    Facts facts = new Facts(blobs);
    past.forEachEvent(facts::event);
    past.forEachTraffic(facts::traffic);
    past.forEachTrace(
        trace -> {
          int end = facts.commandEnds.getOrDefault(trace.getCommand(), 0);
          trace.getReads().forEach(path -> facts.path(path, "read", trace.getCommand(), end));
        });
    facts.summaries.forEach(facts::summary);
    return List.copyOf(facts.facts.values());
  }

  private void event(RunEvent event) throws IOException {
    seq++;
    Object body = event.getBody();
    if (body instanceof ChangeRecorded change) {
      change(change);
    } else if (body instanceof FileWritten written) {
      path(written.getPath(), "written", "", seq);
    } else if (body instanceof FileMoved moved) {
      path(moved.getPath(), "written", "", seq);
      path(moved.getTo(), "written", "", seq);
    } else if (body instanceof FileRemoved removed) {
      path(removed.getPath(), "written", "", seq);
    } else if (body instanceof SnapshotTaken snapshot) {
      String command = snapshot.getCommands().size() == 1 ? snapshot.getCommands().get(0) : "";
      snapshot.getPaths().forEach(each -> path(each.getPath(), "written", command, seq));
    } else if (body instanceof ApprovalDecided decided
        && decided.getOutcome() == ApprovalOutcome.approved) {
      add(Criterion.APPROVED_BY, event.getBy(), decided.getApproval(), "", seq);
    } else if (body instanceof ApprovalEndorsed endorsed) {
      add(Criterion.APPROVED_BY, endorsed.getReviewer(), endorsed.getApproval(), "", seq);
    } else if (body instanceof CommandEnded ended) {
      commandEnds.put(ended.getCommand(), seq);
    } else if (body instanceof TrafficRecorded summary) {
      trafficSums.put(summary.getSandbox(), seq);
      summaries.add(summary);
    }
  }

  /** The event names as many paths as fit it, and a blob names them all. */
  private void change(ChangeRecorded change) throws IOException {
    for (ChangedPath each : change.getPaths()) {
      path(each.getPath(), "changed", "", seq);
      each.getFrom().ifPresent(from -> path(from, "changed", "", seq));
    }
    if (change.getPaths().size() < change.getFiles()) {
      for (String path : new String(blobs.read(change.getAllPaths()), UTF_8).split("\0", -1)) {
        path(path, "changed", "", seq);
      }
    }
  }

  private void traffic(TrafficChunk chunk) {
    int sum = trafficSums.getOrDefault(chunk.getSandbox(), 0);
    for (ConnectionRecord each : chunk.getConnections()) {
      if (each.getAllowed()) {
        add(
            Criterion.HOST,
            each.getHost(),
            "port " + each.getPort(),
            each.getCommand().orElse(""),
            sum);
      }
    }
    for (InstallRecord each : chunk.getInstalls()) {
      PackageFile file = each.getDownload();
      String name = file.getManager() + ":" + file.getName() + "@" + file.getVersion();
      add(Criterion.PACKAGE, name, each.getDigest(), each.getCommand().orElse(""), sum);
    }
    for (SecretUse each : chunk.getSecrets()) {
      String how = each.getHost().map("sent to "::concat).orElse("exposed");
      add(Criterion.SECRET, each.getName(), how, each.getCommand().orElse(""), sum);
    }
  }

  /** A summary still tells of records that went missing. */
  private void summary(TrafficRecorded summary) {
    int sum = trafficSums.getOrDefault(summary.getSandbox(), 0);
    Map.of(Criterion.HOST, summary.getReached(), Criterion.SECRET, summary.getSecrets())
        .forEach(
            (kind, names) ->
                names.stream()
                    .filter(
                        name ->
                            facts.keySet().stream()
                                .noneMatch(
                                    key -> key.get(0).equals(kind.word) && key.get(1).equals(name)))
                    .forEach(name -> add(kind, name, "its record is missing", "", sum)));
  }

  private void path(String path, String how, String command, int event) {
    if (!path.isEmpty()) {
      add(Criterion.PATH, Criterion.relative(path), how, command, event);
    }
  }

  private void add(Criterion kind, String subject, String detail, String command, int event) {
    facts.putIfAbsent(
        List.of(kind.word, subject, detail), new Fact(kind.word, subject, detail, command, event));
  }
}
