package dev.cordon.platform.blob;

import java.nio.file.NoSuchFileException;

/** The store does not hold a blob: retention has removed it, or it is lost. */
public final class MissingBlob extends NoSuchFileException {
  MissingBlob(String digest) {
    super(digest, null, "it is not in the blob store");
  }
}
