package dev.cordon.evidence.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.Pen;
import dev.cordon.evidence.attest.RunStatement;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.blob.DamagedBlob;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.EvidenceSealed;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signs a run's attestation and stores its bundle. Doing it twice stores the same blobs. */
public final class Bundler {
  private static final Logger LOG = LoggerFactory.getLogger(Bundler.class);

  /** A file of the bundle, measured. */
  private record Member(String name, BlobRef content, Blobs.Source source) {}

  private final Records records;
  private final Blobs blobs;
  private final Pen.Holder keys;

  public Bundler(Records records, Blobs blobs, Pen.Holder keys) {
    this.records = records;
    this.blobs = blobs;
    this.keys = keys;
  }

  public RunClosed close(Run run, EvidenceSealed seal) throws IOException {
    List<Member> members = new ArrayList<>();
    for (Map.Entry<String, Blobs.Source> file : records.of(run).entrySet()) {
      members.add(new Member(file.getKey(), measure(file.getValue()), file.getValue()));
    }
    List<String> missing = new ArrayList<>();
    for (Map.Entry<String, BlobRef> file : Attachments.of(run).entrySet()) {
      Blobs.Source source = copyOf(file.getValue());
      try {
        members.add(new Member(file.getKey(), measure(source), source));
      } catch (NoSuchFileException | DamagedBlob | IllegalArgumentException e) {
        LOG.error("Run {} closes without {}", run.id(), file.getKey(), e);
        missing.add(file.getKey());
      }
    }
    Map<String, String> digests = new TreeMap<>();
    members.forEach(member -> digests.put(member.name(), member.content().getDigest()));
    RunStatement.Writer facts = new RunStatement.Writer();
    records.forEachEvent(run, entry -> facts.add(entry.event(), Frame.payload(entry.value())));
    Pen pen = keys.pen();
    // A node whose clock runs ahead must not date the statement past its key's retirement.
    Instant closedAt = Collections.min(List.of(run.updatedAt(), pen.now()));
    byte[] statement = Json.bytes(facts.write(run, seal, closedAt, digests, missing));
    BlobRef attestation =
        blobs.put(Json.bytes(Envelope.sign(Envelope.IN_TOTO, statement, pen.key())));
    members.add(0, new Member(Bundle.ATTESTATION, attestation, copyOf(attestation)));
    BlobRef bundle = blobs.put(out -> archive(members, run.updatedAt(), out));
    return new RunClosed(run.state(), attestation, bundle);
  }

  /**
   * Removes a bundle that lost to another replica's, since retention would never find it. The two
   * differ only if a key or a clock did.
   */
  public void discard(RunClosed lost, RunClosed standing) throws IOException {
    if (!lost.getBundle().equals(standing.getBundle())) {
      blobs.removeIfOlder(Digest.parse(lost.getBundle().getDigest()), Instant.MAX);
    }
  }

  private Blobs.Source copyOf(BlobRef blob) {
    return out -> {
      try (InputStream in = blobs.open(blob)) {
        in.transferTo(out);
      }
    };
  }

  /** A tar header needs the size first, so each file is written twice rather than held. */
  private static BlobRef measure(Blobs.Source source) throws IOException {
    Meter meter = new Meter(OutputStream.nullOutputStream());
    source.writeTo(meter);
    return meter.result();
  }

  private static void archive(List<Member> members, Instant at, OutputStream out)
      throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(out, 1 << 16), UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      tar.setAddPaxHeadersForNonAsciiNames(true);
      for (Member member : members) {
        TarArchiveEntry entry = new TarArchiveEntry(member.name());
        entry.setSize(member.content().getSize());
        entry.setLastModifiedTime(FileTime.from(at.truncatedTo(ChronoUnit.SECONDS)));
        tar.putArchiveEntry(entry);
        Meter meter = new Meter(tar);
        member.source().writeTo(meter);
        if (!meter.result().equals(member.content())) {
          throw new IOException(member.name() + " changed while the bundle was being written");
        }
        tar.closeArchiveEntry();
      }
    }
  }
}
