package dev.cordon.evidence.retention;

import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.RunStatement;
import dev.cordon.evidence.bundle.Attachments;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.DamagedBlob;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.ClosedRuns;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ClosedRun;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the bytes of runs whose removal is in the index: the bundle, and the loose copies of the
 * change and the artifacts. Runs share a blob when their bytes are the same, so it goes with the
 * last of them. The attestation and the policy stay.
 */
record Shredder(ClosedRuns closed, Blobs blobs) {
  private static final Logger LOG = LoggerFactory.getLogger(Shredder.class);

  /**
   * A run whose blobs cannot all go yet is not marked as removed, so the next pass comes back to
   * it.
   */
  void shred(List<String> removed, List<Run> open, Instant now)
      throws IOException, InterruptedException {
    if (removed.isEmpty()) {
      return;
    }
    Map<String, Collection<String>> filesByRun = new HashMap<>();
    Set<String> unwanted = new HashSet<>();
    for (String run : removed) {
      filesByRun.put(run, filesOf(closed.find(new RunId(run)).orElseThrow()).values());
    }
    filesByRun.values().forEach(unwanted::addAll);
    open.forEach(
        run -> Attachments.of(run).values().forEach(blob -> unwanted.remove(blob.getDigest())));
    closed.forEach(
        run -> {
          Map<String, String> files = filesOf(run);
          boolean isKept = !run.getRemoved() && !filesByRun.containsKey(run.getRun());
          files.forEach(
              (name, digest) -> {
                if (isKept || name.equals(Attachments.POLICY) || name.equals(Bundle.ATTESTATION)) {
                  unwanted.remove(digest);
                }
              });
        });
    // A run in the midst of its capture has put blobs that no event names yet.
    Instant settled =
        open.stream()
            .filter(run -> run.awaitsCapture() || run.awaitsRecording())
            .map(Run::createdAt)
            .min(Comparator.naturalOrder())
            .filter(now::isAfter)
            .orElse(now);
    for (Map.Entry<String, Collection<String>> run : filesByRun.entrySet()) {
      ClosedRun summary = closed.find(new RunId(run.getKey())).orElseThrow();
      boolean gone =
          blobs.removeIfOlder(Digest.parse(summary.getBundle().getDigest()), Instant.MAX);
      for (String digest : run.getValue()) {
        gone &= !unwanted.contains(digest) || blobs.removeIfOlder(Digest.parse(digest), settled);
      }
      if (gone) {
        closed.put(ClosedRun.newBuilder(summary).setRemoved(true).build());
      }
    }
  }

  /** The digests of a run's files by name, as its attestation lists them. */
  private Map<String, String> filesOf(ClosedRun run) throws IOException {
    BlobRef attestation = closed.closing(run).getAttestation();
    Map<String, String> files = new HashMap<>();
    try {
      Envelope envelope = Json.MAPPER.readValue(blobs.read(attestation), Envelope.class);
      files.putAll(RunStatement.in(envelope).predicate().files());
    } catch (NoSuchFileException | DamagedBlob e) {
      // Its bundle holds a copy of every loose file, so to go on without the list loses nothing.
      LOG.error("The attestation of run {} cannot be read", run.getRun(), e);
    }
    files.put(Bundle.ATTESTATION, attestation.getDigest());
    return files;
  }
}
