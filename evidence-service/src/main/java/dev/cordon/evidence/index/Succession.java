package dev.cordon.evidence.index;

import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.attest.Pen;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.evidence.attest.SigningKey;
import dev.cordon.platform.store.IndexTable;
import dev.cordon.schemas.avro.IndexRecord;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which key of the file signs. The index decides: a key signs until an entry of its own names the
 * next. So all replicas change keys at one place in the chain, and no private key is on Kafka.
 */
final class Succession {

  /** How long a key still counts after its rotation, since replicas' clocks differ. */
  private static final Duration OVERLAP = Duration.ofMinutes(5);

  /** The keys that have signed, the newest first, as of a number of entries about no run. */
  private record Line(List<PublicKey> keys, SigningKey current, int entries) {}

  private final Keyring file;
  private final IndexTable index;
  private final InstantSource clock;
  private @Nullable Line known;

  Succession(Keyring file, IndexTable index, InstantSource clock) {
    this.file = file;
    this.index = index;
    this.clock = clock;
  }

  List<PublicKey> publicKeys() throws IOException {
    return line().keys();
  }

  /** A replica whose file is not the others' signs nothing. */
  synchronized Pen pen() throws IOException {
    Optional<IndexRecord> last = file.isGiven() ? index.last() : Optional.empty();
    Line line = line();
    if (last.isPresent() && StoredEntry.envelopeOf(last.get()).signerAmong(line.keys()).isEmpty()) {
      known = null;
      throw new IOException(
          "no key in %s signed entry %d of the evidence index; give every replica the same file"
              .formatted(file, last.get().getSeq()));
    }
    return new Pen(line.current(), clock.instant().truncatedTo(ChronoUnit.MILLIS));
  }

  /** The id of the key that would sign next. One is made, unless the file is the operator's. */
  synchronized Optional<String> next() throws IOException {
    known = null;
    int inUse = line().keys().size();
    if (file.keys().size() == inUse && !file.isGiven()) {
      file.addKey(clock.instant());
    }
    return file.keys().stream().skip(inUse).findFirst().map(key -> key.publicKey().id());
  }

  /** Destroys the private halves of retired keys, unless the file is the operator's. */
  synchronized void destroyRetired() throws IOException {
    if (!file.isGiven()) {
      file.destroy(publicKeys().stream().skip(1).map(PublicKey::id).toList());
    }
  }

  private synchronized Line line() throws IOException {
    List<IndexRecord> entries = index.about("");
    if (known == null || known.entries() != entries.size()) {
      file.reload();
      known = follow(file.keys(), entries);
    }
    return known;
  }

  private Line follow(List<Keyring.Key> keys, List<IndexRecord> entries) throws IOException {
    Map<String, IndexEntry> rotations =
        rotations(keys.stream().map(Keyring.Key::publicKey).toList(), entries);
    List<PublicKey> line = new ArrayList<>();
    Optional<Instant> began = Optional.empty();
    for (int i = 0; i < keys.size(); i++) {
      PublicKey key = keys.get(i).publicKey();
      Optional<Instant> created = began.or(key::createdAt);
      Optional<PublicKey> next = keys.stream().skip(i + 1L).findFirst().map(Keyring.Key::publicKey);
      IndexEntry rotation = rotations.get(key.id());
      if (rotation == null && keys.get(i).signer().isPresent()) {
        line.add(0, new PublicKey(key.encoded(), created, Optional.empty()));
        return new Line(List.copyOf(line), keys.get(i).signer().get(), entries.size());
      }
      if (rotation != null && !rotation.fact().key().equals(next.map(PublicKey::id))) {
        throw new IOException(
            "the evidence key was rotated to %s, which %s lacks; give every replica the same file"
                .formatted(rotation.fact().key().orElse("another"), file));
      }
      began = Optional.ofNullable(rotation).map(IndexEntry::at);
      Optional<Instant> retired =
          began
              .map(at -> file.isGiven() ? at.plus(OVERLAP) : at)
              .or(() -> next.flatMap(PublicKey::createdAt));
      line.add(0, new PublicKey(key.encoded(), created, retired));
    }
    throw new IOException(file + " holds no usable signing key; restore it from a backup");
  }

  /** For each key that has been rotated, by its id, the entry in which it said so. */
  private static Map<String, IndexEntry> rotations(List<PublicKey> keys, List<IndexRecord> entries)
      throws IOException {
    Map<String, IndexEntry> rotations = new HashMap<>();
    for (IndexRecord stored : entries) {
      StoredEntry.read(stored, keys)
          .filter(it -> it.entry().fact().kind() == Fact.Kind.key_rotated)
          .ifPresent(
              it -> it.signer().ifPresent(key -> rotations.putIfAbsent(key.id(), it.entry())));
    }
    return rotations;
  }
}
