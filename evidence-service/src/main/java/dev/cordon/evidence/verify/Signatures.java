package dev.cordon.evidence.verify;

import dev.cordon.evidence.attest.Envelope;
import dev.cordon.evidence.attest.PublicKey;
import dev.cordon.platform.document.InputError;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Checks envelopes against the keys that the auditor trusts. */
record Signatures(List<PublicKey> keys) {
  /** The key that signed {@code what}. */
  PublicKey signerOf(Envelope envelope, String what) throws Damage {
    Optional<PublicKey> signer = envelope.signerAmong(keys);
    if (signer.isPresent()) {
      return signer.get();
    }
    if (envelope.signatures().isEmpty() || keys.stream().anyMatch(envelope::names)) {
      throw new Damage(
          Damage.Kind.bad_signature,
          "the signature of " + what + " does not fit; it was changed after signing");
    }
    throw new Damage(
        Damage.Kind.other_key,
        "%s is signed by another key, %s; if that one has been rotated, 'cordon evidence keys' gives it too"
            .formatted(
                what, InputError.quote(envelope.signatures().get(0).keyid().orElse("unnamed"))));
  }

  static void requireInUse(PublicKey key, Instant at, String what) throws Damage {
    if (key.retiredAt().filter(at::isAfter).isPresent()) {
      throw new Damage(
          Damage.Kind.key_retired,
          "%s is dated %s, but its key was retired at %s"
              .formatted(what, at, key.retiredAt().get()));
    }
  }
}
