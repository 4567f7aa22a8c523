package dev.cordon.evidence.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.cordon.evidence.archive.BadBundle;
import dev.cordon.evidence.archive.Lines;
import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.evidence.index.Fact;
import dev.cordon.evidence.index.IndexEntry;
import dev.cordon.evidence.index.Standing;
import dev.cordon.platform.value.Digest;
import dev.cordon.platform.value.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An exported index that is signed and unbroken from its first entry to its head. */
public final class VerifiedIndex {
  private final Signatures signatures;
  private final Map<String, List<IndexEntry>> byRun = new LinkedHashMap<>();
  private final List<Digest> links = new ArrayList<>(List.of(IndexEntry.START));
  private @Nullable Instant exportedAt;

  private VerifiedIndex(List<PublicKey> keys) {
    signatures = new Signatures(keys);
  }

  /**
   * Checks every line.
   *
   * @throws Damage the first thing that is wrong
   */
  public static VerifiedIndex of(InputStream lines, List<PublicKey> keys) throws IOException {
    VerifiedIndex index = new VerifiedIndex(keys);
    try {
      Lines.forEach(lines, "the index", index::add);
    } catch (BadBundle e) {
      throw new Damage(
          Damage.Kind.index_broken,
          "entry " + index.links.size() + " cannot be read: " + e.getMessage());
    }
    if (index.exportedAt == null) {
      throw new Damage(
          Damage.Kind.index_cut,
          "the index is cut after entry " + index.entries() + ": its signed head is missing");
    }
    return index;
  }

  public int entries() {
    return links.size() - 1;
  }

  /** When the server signed that there were no more entries. */
  public Instant exportedAt() {
    return requireNonNull(exportedAt);
  }

  public Standing standing(String run) {
    return new Standing(byRun.getOrDefault(run, List.of()));
  }

  public List<String> closedRuns() {
    return byRun.keySet().stream().filter(run -> standing(run).closed().isPresent()).toList();
  }

  /** Whoever holds the key can sign a shorter or another history; an earlier export shows that. */
  public void requireExtends(VerifiedIndex earlier) throws Damage {
    for (int seq = 1; seq <= earlier.entries(); seq++) {
      if (seq > entries()) {
        throw new Damage(
            Damage.Kind.index_cut,
            "the index ends after entry %d, and the earlier one had %d"
                .formatted(entries(), earlier.entries()));
      }
      if (!links.get(seq).equals(earlier.links.get(seq))) {
        throw new Damage(
            Damage.Kind.index_broken, "entry " + seq + " is not as in the earlier index");
      }
    }
  }

  /** The bundle's attestation must be the one that the index has for its run. */
  public void requireLists(Verified bundle) throws Damage {
    String run = bundle.statement().predicate().run();
    Optional<String> listed = standing(run).closed().map(Fact.Closed::attestation);
    if (!listed.equals(Optional.of(bundle.attestation().toString()))) {
      throw new Damage(
          Damage.Kind.not_in_index,
          listed.isPresent()
              ? "the index has another attestation for run " + run
              : "run " + run + " is not in the index, which was exported at " + exportedAt());
    }
  }

  /**
   * Every closed run must have its bundle among the files under a folder, or its removal in the
   * index.
   */
  public void requireBundlesIn(Path folder) throws IOException {
    Set<String> found = new HashSet<>();
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        found.add(Contents.digestOf(Files.newInputStream(file)).toString());
      }
    }
    List<String> missing =
        closedRuns().stream()
            .filter(
                run ->
                    !standing(run).isRemoved()
                        && !found.contains(standing(run).closed().orElseThrow().bundle()))
            .collect(toCollection(ArrayList::new));
    if (!missing.isEmpty()) {
      Collections.reverse(missing);
      throw new Damage(
          Damage.Kind.run_missing,
          "the index records no removal, yet no file is the bundle of %d of its runs, newest first: %s"
              .formatted(missing.size(), Excerpt.of(String.join(", ", missing), 2000)));
    }
  }

  private void add(byte[] text) throws IOException {
    // A file that has been through git or an editor may have gained other line ends, or a mark at
    // its start.
    byte[] line = new String(text, UTF_8).replace("\uFEFF", "").strip().getBytes(UTF_8);
    if (line.length == 0) {
      return;
    }
    int seq = links.size();
    String what = "entry " + seq + " of the index";
    Envelope envelope = IndexEntry.envelopeOf(line);
    PublicKey key = signatures.signerOf(envelope, what);
    IndexEntry entry = IndexEntry.of(envelope);
    Signatures.requireInUse(key, entry.at(), what);
    if (exportedAt != null) {
      throw new Damage(Damage.Kind.index_broken, "the index goes on after its head");
    }
    if (entry.seq() != seq) {
      throw new Damage(
          Damage.Kind.index_broken,
          what + " is missing; entry " + entry.seq() + " stands in its place");
    }
    if (!entry.previous().equals(links.get(seq - 1).toString())) {
      throw new Damage(Damage.Kind.index_broken, what + " does not follow the one before it");
    }
    if (entry.fact().kind() == Fact.Kind.head) {
      exportedAt = entry.at();
    } else {
      links.add(Digest.of(line));
      entry
          .fact()
          .run()
          .ifPresent(run -> byRun.computeIfAbsent(run, unused -> new ArrayList<>()).add(entry));
    }
  }
}
