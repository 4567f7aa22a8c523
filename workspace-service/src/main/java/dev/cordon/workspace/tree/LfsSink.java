package dev.cordon.workspace.tree;

import dev.cordon.platform.git.lfs.LfsPointer;
import dev.cordon.platform.value.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;

/** Takes the content of a changed LFS file. */
@FunctionalInterface
public interface LfsSink {
  /** Works out the pointer, and keeps nothing. */
  LfsSink UNSAVED =
      content -> {
        MessageDigest hash = Digest.newHash();
        long size =
            content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), hash));
        return new LfsPointer(Digest.finish(hash), size);
      };

  LfsPointer store(InputStream content) throws IOException;
}
