package dev.cordon.platform.blob;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.BlobRef;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.UUID;

/**
 * Holds a blob's bytes until their digest, and so their key, is known. Its file has no name, so
 * nobody else can change it and a crash leaves nothing.
 */
record Spool(FileChannel file, BlobRef blob) implements AutoCloseable {
  static Spool of(Path folder, Room room, Blobs.Source source) throws IOException {
    Path name = folder.resolve(UUID.randomUUID().toString());
    FileChannel file = FileChannel.open(name, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    try {
      MessageDigest hash = Digest.newHash();
      try (OutputStream out =
          new BufferedOutputStream(
              new DigestOutputStream(room.guard(Channels.newOutputStream(file)), hash), 1 << 16) {
            @Override
            public void close() throws IOException {
              flush(); // A source may close its stream, and the file has yet to be read.
            }
          }) {
        source.writeTo(out);
      }
      return new Spool(file, new BlobRef(Digest.finish(hash).toString(), file.size()));
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  Digest digest() {
    return Digest.parse(blob.getDigest());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
