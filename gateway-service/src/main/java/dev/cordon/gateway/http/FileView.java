package dev.cordon.gateway.http;

import dev.cordon.schemas.avro.BlobRef;

/** A file by its path, size and digest. */
record FileView(String path, long size, String digest) {
  static FileView of(String path, BlobRef content) {
    return new FileView(path, content.getSize(), content.getDigest());
  }
}
