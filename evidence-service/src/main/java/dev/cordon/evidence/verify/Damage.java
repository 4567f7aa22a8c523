package dev.cordon.evidence.verify;

import static java.util.Objects.requireNonNull;

import java.io.IOException;

/** The first thing that is wrong with a bundle or an index. */
public final class Damage extends IOException {
  /** A word for programs. docs/evidence.md lists them. */
  public enum Kind {
    unreadable,
    other_key,
    bad_signature,
    key_retired,
    other_attestation,
    event_changed,
    event_dropped,
    event_reordered,
    event_added,
    tail_cut,
    output_swapped,
    patch_swapped,
    pack_swapped,
    artifact_swapped,
    file_changed,
    file_missing,
    file_added,
    false_statement,
    index_broken,
    index_cut,
    not_in_index,
    run_missing
  }

  private final Kind kind;

  Damage(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
