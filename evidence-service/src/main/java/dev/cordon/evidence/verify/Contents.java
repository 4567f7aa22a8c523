package dev.cordon.evidence.verify;

import dev.cordon.evidence.archive.Bundle;
import dev.cordon.evidence.archive.BundleFiles;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.util.HashMap;
import java.util.Map;

/** A bundle's files, beside the digests that its attestation gives them. */
final class Contents {
  private final BundleFiles files;
  private final Map<String, String> signed;
  private final Map<String, String> digests = new HashMap<>();

  Contents(BundleFiles files, Map<String, String> signed) {
    this.files = files;
    this.signed = signed;
  }

  static Digest digestOf(InputStream in) throws IOException {
    try (DigestInputStream hashed = new DigestInputStream(in, Digest.newHash())) {
      hashed.transferTo(OutputStream.nullOutputStream());
      return Digest.finish(hashed.getMessageDigest());
    }
  }

  boolean has(String name) {
    return files.names().contains(name);
  }

  InputStream open(String name) throws IOException {
    if (!has(name)) {
      throw new Damage(
          Damage.Kind.file_missing, InputError.quote(name) + " is missing from the bundle");
    }
    return files.open(name);
  }

  String digestOf(String name) throws IOException {
    String digest = digests.get(name);
    if (digest == null) {
      digest = digestOf(open(name)).toString();
      digests.put(name, digest);
    }
    return digest;
  }

  boolean isAsSigned(String name) throws IOException {
    return digestOf(name).equals(signed.get(name));
  }

  void requireAsSigned(String name) throws IOException {
    if (!isAsSigned(name)) {
      throw swapped(name, "is not the one that was signed");
    }
  }

  /** Every signed file is there as it was, and there is no other. */
  void requireAllAsSigned() throws IOException {
    for (String name : signed.keySet()) {
      requireAsSigned(name);
    }
    for (String name : files.names()) {
      if (!signed.containsKey(name) && !name.equals(Bundle.ATTESTATION)) {
        throw new Damage(
            Damage.Kind.file_added,
            InputError.quote(name) + " was added; the attestation does not cover it");
      }
    }
  }

  /** The damage of a file with other bytes, named by what the file is for. */
  static Damage swapped(String name, String how) {
    String file = InputError.quote(name);
    String inRound = name.replaceFirst("^rounds/\\d+/", "");
    if (inRound.startsWith("artifacts/") || name.startsWith("screenshots/")) {
      return new Damage(Damage.Kind.artifact_swapped, "the artifact " + file + " " + how);
    }
    return switch (inRound) {
      case "change.patch" -> new Damage(Damage.Kind.patch_swapped, "the patch " + file + " " + how);
      case "change.pack" -> new Damage(Damage.Kind.pack_swapped, "the pack " + file + " " + how);
      case Bundle.OUTPUT, "command-log.jsonl" ->
          new Damage(Damage.Kind.output_swapped, "the output in " + file + " " + how);
      default -> new Damage(Damage.Kind.file_changed, file + " " + how);
    };
  }
}
